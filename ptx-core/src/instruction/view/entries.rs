//! The roles, accesses and control flow that a family's entries give one instruction.

use ptx_grammar::vocabulary::behavior::{Direction, Flow, Role};

use crate::instruction::rules::facts::Facts;
use crate::instruction::rules::meaning::Meaning;
use crate::instruction::rules::rule::{Amount, Condition, Effect, Space};
use crate::instruction::table::OperandKind;
use crate::vocabulary::memory::MemorySpace;

/// What a `load`, `store`, `modify` or `untouched` entry says of an operand.
#[derive(Clone, Copy)]
pub(crate) struct AccessEntry {
    pub(crate) space: MemorySpace,
    pub(super) direction: Direction,
    pub(super) bytes: &'static Amount,
}

impl Facts<'_, '_> {
    /// Returns an operand's role. Without an entry, `d`, `p` and what follows `|` are results.
    pub(crate) fn role(&self, index: usize) -> Role {
        let slot = &self.form.operands[index];
        match slot.kind {
            OperandKind::Address => Role::Read,
            _ => self.stated_role(slot.word).unwrap_or(self.form.default_role(index)),
        }
    }

    /// Returns whether an operand's role is only guessed from its name and place.
    pub(crate) fn is_role_assumed(&self, index: usize) -> bool {
        let slot = &self.form.operands[index];
        let is_address = slot.kind == OperandKind::Address || slot.bracket > 0;
        !is_address && !self.form.is_described() && self.stated_role(slot.word).is_none()
    }

    /// Returns the role that the last entry for the operand gives.
    fn stated_role(&self, word: &str) -> Option<Role> {
        for rule in self.form.rules.iter().rev() {
            if let Effect::Role(words, role) = rule.effect
                && words.contains(&word)
                && self.applies(rule)
            {
                return Some(role);
            }
        }
        None
    }

    pub(super) fn carry(&self) -> Option<Role> {
        let states =
            |wanted| self.states(|entry| matches!(entry, Meaning::Carry(role) if *role == wanted));
        // The flag does not survive a call.
        let writes = self.holds(&Condition::Has(".cc")) == Some(true)
            || self.flow() == Flow::Call
            || states(Role::Write);
        match (states(Role::Read), writes) {
            _ if !self.form.is_described() => Some(Role::ReadWrite),
            (true, true) => Some(Role::ReadWrite),
            (true, false) => Some(Role::Read),
            (false, true) => Some(Role::Write),
            (false, false) => None,
        }
    }

    /// Returns the last entry that applies to the operand that the manual calls `word`.
    pub(crate) fn access(&self, word: &str) -> Option<AccessEntry> {
        for rule in self.form.rules.iter().rev() {
            if let Effect::Access { operand, direction, space, bytes } = rule.effect
                && operand == word
                && self.applies(rule)
            {
                return Some(AccessEntry { space: self.space(space), direction, bytes });
            }
        }
        None
    }

    fn space(&self, space: Space) -> MemorySpace {
        match space {
            Space::Fixed(space) => space,
            Space::Of(subject) => match self.value(subject) {
                Some(word) => MemorySpace::from_spelling(word).unwrap_or(MemorySpace::Unknown),
                None => MemorySpace::Generic,
            },
        }
    }

    pub(crate) fn flow(&self) -> Flow {
        for rule in self.form.rules.iter().rev() {
            if let Effect::Flow(flow) = rule.effect
                && self.applies(rule)
            {
                return flow;
            }
        }
        Flow::Next
    }
}
