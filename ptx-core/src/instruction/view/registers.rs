//! What an instruction does to registers and to the carry flag.

use ptx_grammar::vocabulary::behavior::Flow;
pub use ptx_grammar::vocabulary::behavior::Role;

use super::parts::InstructionView;
pub use super::summary::RegisterUse;
use super::summary::Summary;

impl<'a> InstructionView<'a> {
    /// Returns each name in the operands with what happens to it, in the order written.
    ///
    /// A sound analysis must add what is in no operand: the statement's guard, the
    /// [carry flag](Self::carry) and the function's [results](Self::reads_results).
    pub fn register_uses(self) -> Vec<RegisterUse<'a>> {
        let mut uses = Vec::new();
        Summary::of(self).for_each_use(self, |found| uses.push(found));
        uses
    }

    /// Returns whether the instruction reads or writes the carry flag of `add.cc` and `addc`.
    ///
    /// A call counts as a write, because the flag does not survive it. An instruction that is not
    /// [described](Self::is_described) is assumed to do both.
    pub fn carry(self) -> Option<Role> {
        Summary::of(self).carry
    }

    /// Returns whether the instruction may read the `.reg` results of its function, as `ret` does.
    pub fn reads_results(self) -> bool {
        self.flow() == Flow::Return || !self.is_described()
    }
}
