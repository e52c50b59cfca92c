//! What each instruction of a resolved function does to registers.

use super::ResolvedFunction;
use super::ids::{RegisterId, StatementId};
use super::tables::{Flags, Reference};

/// One read or write of a register by an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegisterAccess {
    register: RegisterId,
    flags: Flags,
}

impl RegisterAccess {
    /// Returns the register.
    #[inline]
    pub fn register(self) -> RegisterId {
        self.register
    }

    /// Returns whether the instruction may read the register.
    #[inline]
    pub fn is_read(self) -> bool {
        self.flags.contains(Flags::READ)
    }

    /// Returns whether the instruction may write the register.
    #[inline]
    pub fn is_written(self) -> bool {
        self.flags.contains(Flags::WRITE)
    }

    /// Returns whether the register's old value is surely gone after the instruction.
    ///
    /// That is not so after a write that is guarded, partial or only assumed.
    #[inline]
    pub fn replaces_value(self) -> bool {
        self.flags.contains(Flags::REPLACE)
    }

    /// Returns whether the access is the worst case, because the tables do not tell what happens.
    #[inline]
    pub fn is_assumed(self) -> bool {
        self.flags.contains(Flags::ASSUMED)
    }

    /// Returns whether the access goes on after the instruction has issued, until a wait ends it.
    #[inline]
    pub fn is_asynchronous(self) -> bool {
        self.flags.contains(Flags::HELD)
    }
}

impl ResolvedFunction {
    /// Returns an instruction's accesses to registers, one for each mention.
    ///
    /// The guard comes first, and then the operands. The carry flag follows, and the function's
    /// `.reg` results, which a return reads. All reads happen before all writes.
    pub fn register_accesses(
        &self,
        instruction: StatementId,
    ) -> impl Iterator<Item = RegisterAccess> + Clone {
        accesses(self.references(instruction))
    }

    /// Returns the function's `.reg` results, which its caller reads.
    pub fn result_registers(&self) -> &[RegisterId] {
        &self.0.results
    }

    pub(crate) fn is_result(&self, register: RegisterId) -> bool {
        // The results are numbered before any other register.
        self.0.results.binary_search(&register).is_ok()
    }

    #[inline]
    pub(crate) fn accesses_at(&self, index: u32) -> impl Iterator<Item = RegisterAccess> + Clone {
        accesses(self.0.references_at(index))
    }

    /// Returns whether an operand is written that is no register of this function.
    pub(crate) fn writes_outside_at(&self, index: u32) -> bool {
        let mut references = self.0.references_at(index).iter();
        references.any(|each| each.flags & (Flags::WRITE | Flags::REGISTER) == Flags::WRITE)
    }
}

#[inline]
fn accesses(references: &[Reference]) -> impl Iterator<Item = RegisterAccess> + Clone {
    let registers = references.iter().filter(|each| each.flags.contains(Flags::REGISTER));
    registers.map(|each| RegisterAccess { register: RegisterId(each.target), flags: each.flags })
}
