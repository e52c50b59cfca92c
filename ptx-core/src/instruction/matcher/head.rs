//! Matching an opcode and its modifiers to forms.

use crate::base::diagnostic::Code;
use crate::base::error::PtxParseError;
use crate::base::span::Span;
use crate::instruction::table::{Codes, Form, MAX_SLOTS, SetTable, same_word, split_words};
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

    /// The forms of `table` that fit, in order.
    pub(crate) fn candidates(&self, table: SetTable) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        let mut matcher = Matcher::new(self, Order::Exact);
        table.search(Some(self.mnemonic()), &mut Vec::with_capacity(4), &mut |path, form| {
            if let Some(codes) = matcher.fit(form) {
                candidates.push(Candidate { path: path.to_vec(), form, codes });
            }
        });
        candidates
    }

    pub(crate) fn fit(&self, form: &'static Form, order: Order) -> Option<Codes> {
        Matcher::new(self, order).fit(form)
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

    fn fit(&mut self, form: &'static Form) -> Option<Codes> {
        let slots = form.head();
        let (mnemonic, modifiers) = slots.split_first()?;
        if !mnemonic.accepts(self.head.mnemonic()) {
            return None;
        }
        self.accepted = [0; MAX_SLOTS];
        self.accepted[0] = 1;
        for (index, word) in self.head.words.iter().enumerate().skip(1) {
            let mut has_place = false;
            for (slot, accepted) in modifiers.iter().zip(&mut self.accepted[1..]) {
                if slot.accepts(word) {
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
                if spelling.starts_with(first)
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
