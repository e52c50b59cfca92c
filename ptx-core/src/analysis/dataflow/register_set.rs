//! Sets of registers, for the states of an analysis.

use std::fmt;

use super::number_set::NumberSet;
use crate::symbols::resolved::ids::RegisterId;

/// A set of one function's registers.
///
/// A clone takes constant time, and shares its memory with the original wherever the two stay alike.
/// So a set for each of many blocks is cheap, however many registers there are.
#[derive(Clone, Default)]
pub struct RegisterSet(NumberSet);

impl RegisterSet {
    /// Returns an empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Returns the number of registers in the set, in constant time.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Returns whether the set has no register.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Returns whether `register` is in the set.
    #[inline]
    pub fn contains(&self, register: RegisterId) -> bool {
        self.0.contains(register.0)
    }

    /// Adds a register, and returns whether it is new.
    #[inline]
    pub fn insert(&mut self, register: RegisterId) -> bool {
        self.0.insert(register.0)
    }

    /// Removes a register, and returns whether it was there.
    #[inline]
    pub fn remove(&mut self, register: RegisterId) -> bool {
        self.0.remove(register.0)
    }

    /// Adds the registers of `other`, and returns whether any is new.
    #[inline]
    pub fn union_with(&mut self, other: &Self) -> bool {
        self.0.union_with(&other.0)
    }

    /// Calls `visit` with each register that is in only one of the sets, and whether that is `other`.
    ///
    /// It skips what the two share, so it is quick for the sets of neighbouring statements.
    pub fn for_each_difference(&self, other: &Self, mut visit: impl FnMut(RegisterId, bool)) {
        self.0.for_each_difference(&other.0, 0, &mut |number, is_theirs| {
            visit(RegisterId(number), is_theirs)
        });
    }

    /// Returns the registers in the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = RegisterId> + use<> {
        self.0.range(0..u32::MAX).map(RegisterId)
    }
}

impl PartialEq for RegisterSet {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && !self.clone().union_with(other)
    }
}

impl Eq for RegisterSet {}

impl Extend<RegisterId> for RegisterSet {
    fn extend<T: IntoIterator<Item = RegisterId>>(&mut self, registers: T) {
        registers.into_iter().for_each(|register| _ = self.insert(register));
    }
}

impl FromIterator<RegisterId> for RegisterSet {
    fn from_iter<T: IntoIterator<Item = RegisterId>>(registers: T) -> Self {
        let mut set = Self::new();
        set.extend(registers);
        set
    }
}

impl fmt::Debug for RegisterSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.iter().map(RegisterId::index)).finish()
    }
}
