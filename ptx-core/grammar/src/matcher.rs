//! Matching a mnemonic and its modifiers to the slots of a form.

use crate::table::{Codes, Form, MAX_SLOTS, ModifierSlot, same_word, split_words};
use crate::vocabulary::class::Class;

/// The most words in one head, repeats that `ptxas` overlooks aside.
pub const MAX_WORDS: usize = 64;

/// A backtracking search fails after this many steps. The built-in forms need far fewer, but one
/// with 30 optional slots that take the same words would need billions.
pub const MAX_STEPS: u32 = 1 << 12;

/// Filters that let every word through.
pub const UNFILTERED: &[u64] = &[u64::MAX; MAX_SLOTS];

/// One bit for each word of a head.
type WordSet = u64;

/// Returns a Bloom filter of the words in a slot, which spares comparing most spellings.
pub fn slot_filter(slot: &ModifierSlot) -> u64 {
    let spellings = slot.choices().map(|(_, spelling)| spelling);
    if slot.is_compound {
        spellings.flat_map(split_words).fold(0, |all, word| all | filter_bit(word))
    } else {
        spellings.fold(0, |all, word| all | filter_bit(word))
    }
}

/// Returns the bit of a word in a [`slot_filter`].
#[inline]
pub fn filter_bit(word: &str) -> u64 {
    let (second, last) = match *word.as_bytes() {
        [_, second, .., last] => (usize::from(second), usize::from(last)),
        _ => (0, 0),
    };
    1 << ((second * 5 + last + word.len() * 11) % 64)
}

/// Which rules of order hold. Dropping some tells what is wrong with a head that does not fit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Exact,
    /// The opcode's words may stand anywhere.
    LooseOpcode,
    /// So may the members of a class.
    Any,
}

/// Shares the words of one head among the slots of forms.
pub struct Matcher<'a> {
    words: &'a [&'a str],
    /// How many words from the start have no space between them.
    unbroken: usize,
    order: Order,
    /// For each word, the later words of its class.
    must_precede: [WordSet; MAX_WORDS],
    /// For each slot, the words that it accepts.
    accepted: [WordSet; MAX_SLOTS],
    codes: Codes,
    steps: u32,
}

impl<'a> Matcher<'a> {
    /// Starts on a mnemonic and its modifiers, which are at most [`MAX_WORDS`].
    pub fn new(words: &'a [&'a str], unbroken: usize, order: Order) -> Self {
        let mut must_precede = [0; MAX_WORDS];
        if order != Order::Any {
            let mut later_of_class = [0; Class::EvictionPriority as usize + 1];
            for (index, word) in words.iter().enumerate().rev() {
                if let Some(class) = Class::of(word) {
                    must_precede[index] = later_of_class[class as usize];
                    later_of_class[class as usize] |= 1 << index;
                }
            }
        }
        Self {
            words,
            unbroken,
            order,
            must_precede,
            accepted: [0; MAX_SLOTS],
            codes: Codes::default(),
            steps: 0,
        }
    }

    /// Returns the codes of the words in `form`. `slot_filters` has the [`slot_filter`] of each slot of its head.
    pub fn fit(&mut self, form: &'static Form, slot_filters: &[u64]) -> Option<Codes> {
        let slots = form.head();
        let (mnemonic, modifiers) = slots.split_first()?;
        if !mnemonic.accepts(self.words.first()?) {
            return None;
        }
        self.accepted = [0; MAX_SLOTS];
        self.accepted[0] = 1;
        for (index, word) in self.words.iter().enumerate().skip(1) {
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
        (self.codes, self.steps) = (Codes::default(), 0);
        let all = WordSet::MAX >> (MAX_WORDS - self.words.len());
        self.fill(form, 0, all).then_some(self.codes)
    }

    /// Tries to share the `free` words among the slots from `index` on.
    fn fill(&mut self, form: &'static Form, index: usize, free: WordSet) -> bool {
        let slots = form.head();
        let Some(slot) = slots.get(index) else {
            return free == 0 && form.broken_group(&self.codes).is_none();
        };
        let placeable = self.accepted[index..slots.len()].iter().fold(0, |all, words| all | words);
        self.steps += 1;
        if free & !placeable != 0 || self.steps > MAX_STEPS {
            return false;
        }
        let in_opcode = self.order == Order::Exact && index < usize::from(form.opcode_length);
        let mut options = self.accepted[index] & free;
        while options != 0 {
            let first = self.words[options.trailing_zeros() as usize];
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
            // Another copy of the word would fail in the same way.
            for (other, word) in self.words.iter().enumerate() {
                if options >> other & 1 == 1 && same_word(word, first) {
                    options &= !(1 << other);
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
            let index = (0..self.words.len())
                .find(|&index| is_free(index) && same_word(self.words[index], word))?;
            let is_next_unbroken = index == free.trailing_zeros() as usize && index < self.unbroken;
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
