//! What the meaning entries of a `where` block say of one instruction.

pub(crate) use ptx_grammar::rule::{Implied, Meaning};

use super::facts::Facts;
use super::rule::Effect;

impl Facts<'_, '_> {
    /// Returns what `pick` takes from the last entry that it accepts and that is known to apply.
    pub(crate) fn stated<T>(&self, pick: impl Fn(&'static Meaning) -> Option<T>) -> Option<T> {
        for rule in self.form.rules.iter().rev() {
            if let Effect::Meaning(meaning) = &rule.effect
                && let Some(picked) = pick(meaning)
                && self.applies(rule)
            {
                return Some(picked);
            }
        }
        None
    }

    /// Returns whether an entry that passes `test` is known to apply.
    pub(crate) fn states(&self, test: impl Fn(&Meaning) -> bool) -> bool {
        for rule in self.form.rules {
            if matches!(&rule.effect, Effect::Meaning(meaning) if test(meaning))
                && self.applies(rule)
            {
                return true;
            }
        }
        false
    }

    /// Returns whether a `partial` entry applies to the operand that the manual calls `word`.
    pub(crate) fn is_partial(&self, word: &str) -> bool {
        self.states(|meaning| matches!(meaning, Meaning::Partial(words) if words.contains(&word)))
    }
}
