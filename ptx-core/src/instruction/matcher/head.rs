//! Matching an opcode and its modifiers to forms.

use crate::base::diagnostic::Code;
use crate::base::error::PtxParseError;
use crate::base::span::Span;
use crate::instruction::table::{
    Codes, Form, MAX_SLOTS, ModifierSlot, SetTable, same_word, split_words,
};
use crate::lex::stream::PtxTokenStream;
use crate::vocabulary::class::{Class, is_repeatable};

/// The most words in one head, repeats that `ptxas` overlooks aside.
const MAX_WORDS: usize = 64;

/// One bit for each word of a head.
type WordSet = u64;

/// An instruction's mnemonic and modifiers, as written.
pub(crate) struct Head<'a> {
    pub(crate) words: Vec<&'a str>,
    pub(crate) spans: Vec<Span>,
    /// How many words from the start have no space between them.
    pub(crate) unbroken: usize,
}

/// A form whose modifiers fit a head.
pub(crate) struct Candidate {
    pub(crate) path: Vec<u16>,
    pub(crate) form: &'static Form,
    pub(crate) codes: Codes,
}

/// A form, with a Bloom filter of the words in each slot, which spares comparing most spellings.
pub(crate) struct IndexedForm {
    path: Vec<u16>,
    form: &'static Form,
    slot_filters: Vec<u64>,
}

impl IndexedForm {
    /// The forms of `table` that start with `mnemonic`, in order.
    pub(crate) fn with_mnemonic(table: SetTable, mnemonic: &str) -> Vec<Self> {
        let filter = |slot: &ModifierSlot| {
            let spellings = slot.choices().map(|(_, spelling)| spelling);
            if slot.is_compound {
                spellings.flat_map(split_words).fold(0, |all, word| all | filter_bit(word))
            } else {
                spellings.fold(0, |all, word| all | filter_bit(word))
            }
        };
        let mut forms = Vec::new();
        table.search(Some(mnemonic), &mut Vec::with_capacity(4), &mut |path, form| {
            if form.head().first().is_some_and(|slot| slot.accepts(mnemonic)) {
                let slot_filters = form.head().iter().map(filter).collect();
                forms.push(Self { path: path.to_vec(), form, slot_filters });
            }
        });
        forms
    }
}

fn filter_bit(word: &str) -> u64 {
    let (second, last) = match *word.as_bytes() {
        [_, second, .., last] => (usize::from(second), usize::from(last)),
        _ => (0, 0),
    };
    1 << ((second * 5 + last + word.len() * 11) % 64)
}

impl<'a> Head<'a> {
    pub(crate) fn lex(stream: &mut PtxTokenStream<'a>) -> Result<Self, PtxParseError> {
        let mut word = stream.peek_word();
        if !word.starts_with(|first: char| first.is_ascii_alphabetic()) {
            return Err(stream.unexpected("an instruction"));
        }
        let mut head =
            Self { words: Vec::with_capacity(8), spans: Vec::with_capacity(8), unbroken: 0 };
        let mut is_unbroken = true;
        while !word.is_empty() {
            let span = Span::new(stream.position(), stream.position() + word.len());
            if head.words.len() == MAX_WORDS {
                return Err(stream.error(
                    Code::Limit,
                    span,
                    format!("an instruction has at most {} modifiers", MAX_WORDS - 1),
                ));
            }
            if !(is_repeatable(word) && head.words.contains(&word)) {
                head.words.push(word);
                head.spans.push(span);
                head.unbroken += usize::from(is_unbroken);
            }
            stream.advance(word.len());
            is_unbroken &= !stream.follows_space();
            word = stream.peek_modifier();
        }
        Ok(head)
    }

    pub(crate) fn mnemonic(&self) -> &'a str {
        self.words.first().copied().unwrap_or_default()
    }

    pub(crate) fn span(&self) -> Span {
        let (first, last) = (self.spans.first().copied(), self.spans.last().copied());
        Span::new(first.unwrap_or_default().start(), last.unwrap_or_default().end())
    }

    /// The first `limit` of `forms` that fit, in order.
    pub(crate) fn candidates(&self, forms: &[IndexedForm], limit: usize) -> Vec<Candidate> {
        let mut matcher = Matcher::new(self, Order::Exact);
        let wanted = self.words.iter().fold(0, |all, word| all | filter_bit(word));
        let may_fit = |indexed: &&IndexedForm| {
            indexed.slot_filters.iter().fold(wanted, |missing, filter| missing & !filter) == 0
        };
        let fit = |IndexedForm { path, form, slot_filters }: &IndexedForm| {
            let codes = matcher.fit(form, slot_filters)?;
            Some(Candidate { path: path.clone(), form, codes })
        };
        forms.iter().filter(may_fit).filter_map(fit).take(limit).collect()
    }

    pub(crate) fn fit(&self, form: &'static Form, order: Order) -> Option<Codes> {
        Matcher::new(self, order).fit(form, &[u64::MAX; MAX_SLOTS])
    }
}

/// Which rules of order hold. Dropping some tells what is wrong with a head that does not fit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    Exact,
    /// The opcode's words may stand anywhere.
    LooseOpcode,
    /// So may the members of a class.
    Any,
}

struct Matcher<'a> {
    head: &'a Head<'a>,
    order: Order,
    /// For each word, the later words of its class.
    must_precede: [WordSet; MAX_WORDS],
    /// For each slot, the words that it accepts.
    accepted: [WordSet; MAX_SLOTS],
    codes: Codes,
}

impl<'a> Matcher<'a> {
    fn new(head: &'a Head<'a>, order: Order) -> Self {
        let mut must_precede = [0; MAX_WORDS];
        if order != Order::Any {
            let mut later_of_class = [0; Class::EvictionPriority as usize + 1];
            for (index, word) in head.words.iter().enumerate().rev() {
                if let Some(class) = Class::of(word) {
                    must_precede[index] = later_of_class[class as usize];
                    later_of_class[class as usize] |= 1 << index;
                }
            }
        }
        Self { head, order, must_precede, accepted: [0; MAX_SLOTS], codes: Codes::default() }
    }

    fn fit(&mut self, form: &'static Form, slot_filters: &[u64]) -> Option<Codes> {
        let slots = form.head();
        let (mnemonic, modifiers) = slots.split_first()?;
        if !mnemonic.accepts(self.head.mnemonic()) {
            return None;
        }
        self.accepted = [0; MAX_SLOTS];
        self.accepted[0] = 1;
        for (index, word) in self.head.words.iter().enumerate().skip(1) {
            let (mut has_place, bit) = (false, filter_bit(word));
            let filters = slot_filters.iter().skip(1);
            for ((slot, accepted), filter) in
                modifiers.iter().zip(&mut self.accepted[1..]).zip(filters)
            {
                if filter & bit != 0 && slot.accepts(word) {
                    *accepted |= 1 << index;
                    has_place = true;
                }
            }
            if !has_place {
                return None;
            }
        }
        self.codes = Codes::default();
        let all = WordSet::MAX >> (MAX_WORDS - self.head.words.len());
        self.fill(form, 0, all).then_some(self.codes)
    }

    /// Tries to share the `free` words among the slots from `index` on.
    fn fill(&mut self, form: &'static Form, index: usize, free: WordSet) -> bool {
        let slots = form.head();
        let Some(slot) = slots.get(index) else {
            return free == 0 && form.broken_group(&self.codes).is_none();
        };
        if free & !self.accepted[index..slots.len()].iter().fold(0, |all, words| all | words) != 0 {
            return false;
        }
        let in_opcode = self.order == Order::Exact && index < usize::from(form.opcode_length);
        let mut options = self.accepted[index] & free;
        while options != 0 {
            let first = self.head.words[options.trailing_zeros() as usize];
            options &= options - 1;
            for (code, spelling) in slot.choices() {
                if starts_with_word(spelling, first)
                    && let Some(rest) = self.take(spelling, free, in_opcode)
                {
                    self.codes.0[index] = code;
                    if self.fill(form, index + 1, rest) {
                        return true;
                    }
                }
            }
        }
        slot.empty_code().is_some_and(|code| {
            self.codes.0[index] = code;
            self.fill(form, index + 1, free)
        })
    }

    /// The words that stay free once those of `spelling` are taken.
    fn take(&self, spelling: &str, mut free: WordSet, in_opcode: bool) -> Option<WordSet> {
        for word in split_words(spelling) {
            let is_free = |index: usize| free >> index & 1 == 1;
            let index = (0..self.head.words.len())
                .find(|&index| is_free(index) && same_word(self.head.words[index], word))?;
            let is_next_unbroken =
                index == free.trailing_zeros() as usize && index < self.head.unbroken;
            if self.must_precede[index] & !free != 0 || (in_opcode && !is_next_unbroken) {
                return None;
            }
            free &= !(1 << index);
        }
        Some(free)
    }
}

/// `str::starts_with` that mostly ends without a call, since words tend to differ in their last byte.
fn starts_with_word(spelling: &str, word: &str) -> bool {
    spelling.as_bytes().get(word.len().wrapping_sub(1)) == word.as_bytes().last()
        && spelling.starts_with(word)
}
