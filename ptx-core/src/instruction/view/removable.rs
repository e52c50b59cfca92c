//! Whether an instruction does anything but produce its results.

use ptx_grammar::vocabulary::behavior::{Direction, Flow};

use super::parts::InstructionView;
use crate::instruction::rules::meaning::Meaning;
use crate::vocabulary::memory::MemoryOrdering;
use crate::vocabulary::special_register::SpecialRegister;

impl InstructionView<'_> {
    /// Returns whether the tables say what the instruction does, as they do for every built-in one.
    ///
    /// A pasted block does so with a `pure`, `impure`, `barrier`, `fence`, `commit`, `wait` or `flow`
    /// entry, or with an access. Without one, the answers of the view are assumptions or the worst case.
    pub fn is_described(self) -> bool {
        self.node.form().is_some_and(|form| form.is_described())
    }

    /// Returns whether the instruction can be deleted if none of its results is used.
    ///
    /// The results are the registers that it writes, and the [carry flag](Self::carry) if it writes that.
    /// This is false for a store, an atomic, a load that is not weak, a barrier, a branch, a read
    /// of a clock, and any instruction whose block has no `pure` entry.
    pub fn is_removable(self) -> bool {
        self.is_pure() && !self.reads_a_counter()
    }

    /// Returns whether the instruction does nothing but compute results from its operands and weak loads.
    pub(crate) fn is_pure(self) -> bool {
        let is_pure = self.with_facts(|facts| {
            facts.stated(|meaning| match meaning {
                Meaning::Pure => Some(true),
                Meaning::Impure => Some(false),
                _ => None,
            })
        });
        is_pure == Some(Some(true)) && !self.synchronises() && self.only_loads_weakly()
    }

    /// Returns whether the instruction bears on control flow, on other threads or on later instructions.
    fn synchronises(self) -> bool {
        self.flow() != Flow::Next
            || self.queue().is_some()
            || self.is_barrier()
            || self.is_fence()
            || self.is_wait()
    }

    fn only_loads_weakly(self) -> bool {
        self.memory_accesses().iter().all(|access| {
            access.direction == Direction::Load
                && matches!(access.ordering, None | Some(MemoryOrdering::Weak))
                && !access.is_asynchronous
        })
    }

    fn reads_a_counter(self) -> bool {
        let mut found = false;
        for value in self.values() {
            value.for_each_name(&mut |name| {
                found |=
                    SpecialRegister::from_name(name.as_str()).is_some_and(|one| one.is_counter());
            });
        }
        found
    }
}
