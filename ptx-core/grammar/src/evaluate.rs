//! Evaluating the conditions and amounts of `where` entries for one instruction.
//!
//! A condition is true, false or unknown, and an unknown one triggers nothing.

use crate::rule::{Amount, Condition, Effect, Operator, Relation, Rule, Subject};
use crate::table::{Form, has_word, split_words};
use crate::vocabulary::class::{Class, nth_number, type_bits};

/// An instruction of a form, as far as it is known: a parsed one, or one that the block reader makes up.
pub trait Instance {
    fn form(&self) -> &'static Form;

    /// Returns the text in a modifier slot, which is empty if the modifier is absent.
    fn spelling(&self, slot: usize) -> &'static str;

    /// Returns whether the operand that the manual calls `word` is present.
    fn has_operand(&self, word: &str) -> bool;

    /// Returns the value, the length or the width of an operand.
    fn measure(&self, term: &Amount) -> Option<i64>;

    /// Answers a condition that the modifiers do not settle.
    fn answer(&self, atom: &Condition) -> Option<bool>;

    /// Returns whether the operand `word` holds a constant of unknown value.
    fn is_unknown(&self, _word: &str) -> bool {
        false
    }

    /// Returns a bit for each slot that is worth searching for the modifier `word`.
    fn slots_with_word(&self, _word: &str) -> u32 {
        u32::MAX
    }

    /// Returns a bit for each slot that is worth searching for a modifier of `class`.
    fn slots_with_class(&self, _class: Class) -> u32 {
        u32::MAX
    }
}

/// Returns the indices of the bits of `slots` that are set, up to `count`.
pub fn each_slot(mut slots: u32, count: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let slot = slots.trailing_zeros() as usize;
        slots &= slots.wrapping_sub(1);
        (slot < count).then_some(slot)
    })
}

impl Subject {
    /// Returns the modifier that this stands for, if the instruction has one.
    pub fn value(self, instance: &impl Instance) -> Option<&'static str> {
        let form = instance.form();
        match self {
            Self::Variable(word) => (0..form.modifiers.len())
                .filter(|&slot| form.modifiers[slot].word == word)
                .map(|slot| instance.spelling(slot))
                .find(|spelling| !spelling.is_empty()),
            Self::Nth(class, index) => {
                each_slot(instance.slots_with_class(class), form.head().len())
                    .flat_map(|slot| split_words(instance.spelling(slot)))
                    .filter(|word| Class::of(word) == Some(class))
                    .nth(index.into())
            }
            Self::Word(word) => Some(word),
        }
    }
}

impl Condition {
    /// Returns whether the condition holds, if that is known.
    pub fn holds(&self, instance: &impl Instance) -> Option<bool> {
        Some(match *self {
            // An operand that takes one of a few numbers is a variable too.
            Self::In(Subject::Variable(word), _) if instance.is_unknown(word) => return None,
            Self::Has(words) => split_words(words).all(|word| {
                each_slot(instance.slots_with_word(word), instance.form().modifiers.len())
                    .any(|slot| has_word(instance.spelling(slot), word))
            }),
            Self::Present(subject) => subject.value(instance).is_some(),
            Self::In(subject, words) => {
                subject.value(instance).is_some_and(|value| words.contains(&value))
            }
            Self::Same(left, right) => left.value(instance) == right.value(instance),
            Self::Operand(word) => instance.has_operand(word),
            Self::Is(word, _) if !instance.has_operand(word) => false,
            Self::Form(name) => instance.form().name == name,
            Self::Compare(left, relation, right)
                if let Some(left) = left.value(instance)
                    && let Some(right) = right.value(instance) =>
            {
                relation.holds(left, right)
            }
            Self::Not(inner) => !inner.holds(instance)?,
            Self::All(parts) => return settle(parts, false, instance),
            Self::Any(parts) => return settle(parts, true, instance),
            _ => return instance.answer(self),
        })
    }
}

/// Evaluates `&` or `|`. One part with the value `decisive` decides, even if others are unknown.
fn settle(parts: &[Condition], decisive: bool, instance: &impl Instance) -> Option<bool> {
    let mut outcome = Some(!decisive);
    for part in parts {
        match part.holds(instance) {
            Some(found) if found == decisive => return Some(decisive),
            Some(_) => {}
            None => outcome = None,
        }
    }
    outcome
}

impl Relation {
    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::AtLeast => left >= right,
            Self::Greater => left > right,
        }
    }
}

impl Amount {
    /// Returns the amount, if it is known.
    pub fn value(&self, instance: &impl Instance) -> Option<i64> {
        match *self {
            Self::Number(number) => Some(number),
            Self::Value(word) | Self::Digits(Subject::Variable(word), _)
                if instance.is_unknown(word) =>
            {
                None
            }
            Self::Digits(subject, index) => {
                subject.value(instance).map_or(Some(1), |word| nth_number(word, index.into()))
            }
            Self::Bits(subject) => type_bits(subject.value(instance)?),
            Self::Value(_) | Self::Length(_) | Self::Width(_) => instance.measure(self),
            Self::Binary(left, operator, right) => {
                let (left, right) = (left.value(instance)?, right.value(instance)?);
                match operator {
                    Operator::Add => left.checked_add(right),
                    Operator::Subtract => left.checked_sub(right),
                    Operator::Multiply => left.checked_mul(right),
                    Operator::Divide => left.checked_add(right.checked_sub(1)?)?.checked_div(right),
                    Operator::Max => Some(left.max(right)),
                }
            }
            Self::Unknown => None,
        }
    }
}

impl Rule {
    /// Returns the condition that a `match` or `require` entry asks for.
    pub fn needed(&self) -> Option<&Condition> {
        match &self.effect {
            Effect::Match(needed) | Effect::Require(needed, _) => Some(needed),
            _ => None,
        }
    }

    /// Returns whether the instruction is known to break a `match`, `require` or `forbid` entry.
    pub fn is_broken(&self, instance: &impl Instance) -> bool {
        let applies = || self.when.holds(instance) == Some(true);
        match self.needed() {
            Some(needed) => applies() && needed.holds(instance) == Some(false),
            None => matches!(self.effect, Effect::Forbid(_)) && applies(),
        }
    }
}
