//! What an instruction does to control flow, and how it synchronises with other threads.

pub use ptx_grammar::vocabulary::behavior::{Convergence, Flow};

use super::operand_ref::OperandRef;
use super::operands::OperandType::{BranchTargets, Label};
use super::parts::InstructionView;
use crate::instruction::rules::meaning::{Implied, Meaning};
use crate::lex::name::Name;
use crate::operand::types::GeneralOperand;

/// The operands of a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Call<'a> {
    /// The function, or the register that points to it.
    pub callee: &'a GeneralOperand,
    /// Where the results go.
    pub results: &'a [GeneralOperand],
    /// The arguments.
    pub arguments: &'a [GeneralOperand],
    /// For an indirect call, the prototype or the list of possible callees.
    pub prototype: Option<&'a GeneralOperand>,
}

/// Where a branch goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BranchTarget<'a> {
    /// To this label.
    Label(&'a Name),
    /// To one of the labels of a `.branchtargets` list.
    Table {
        /// The position of the label in the list.
        index: &'a GeneralOperand,
        /// The name of the list.
        table: &'a Name,
    },
}

impl<'a> BranchTarget<'a> {
    /// Returns the name of the label or of the list.
    pub fn name(self) -> &'a Name {
        match self {
            Self::Label(name) | Self::Table { table: name, .. } => name,
        }
    }
}

impl<'a> InstructionView<'a> {
    /// Returns where control goes next, if the guard lets the instruction run.
    ///
    /// For a form that is not [described](Self::is_described), `Next` is an assumption.
    pub fn flow(self) -> Flow {
        self.with_facts(|facts| facts.flow()).unwrap_or(Flow::Unknown)
    }

    /// Returns the callee, arguments and results, if this is a call.
    pub fn call(self) -> Option<Call<'a>> {
        if self.flow() != Flow::Call {
            return None;
        }
        let (mut results, mut arguments, mut names) = (&[][..], &[][..], Vec::new());
        for value in self.values() {
            match value {
                OperandRef::List(items) if names.is_empty() => results = items,
                OperandRef::List(items) => arguments = items,
                other => names.extend(other.as_general()),
            }
        }
        Some(Call { callee: names.first()?, results, arguments, prototype: names.get(1).copied() })
    }

    /// Returns the label or the table of labels, if this is a branch.
    ///
    /// That is the operand whose type is `label` or `branch_targets`, or else a branch's only operand.
    pub fn branch_target(self) -> Option<BranchTarget<'a>> {
        if self.flow() != Flow::Branch {
            return None;
        }
        let operands = self.operands();
        let target = match &operands[..] {
            [only] => only,
            all => all.iter().find(|operand| matches!(operand.type_, Label | BranchTargets))?,
        };
        let name = target.value.as_general()?.as_name()?;
        if target.type_ != BranchTargets {
            return Some(BranchTarget::Label(name));
        }
        let index = operands.iter().find(|operand| operand.type_ != BranchTargets)?;
        Some(BranchTarget::Table { index: index.value.as_general()?, table: name })
    }

    /// Returns whether a branch, call or return promises, with `.uni`, that a warp does not diverge at it.
    pub fn is_uniform(self) -> bool {
        self.has_modifier(".uni") && matches!(self.flow(), Flow::Branch | Flow::Call | Flow::Return)
    }

    /// Returns whether the instruction arrives at a barrier or waits on one, an `mbarrier` included.
    pub fn is_barrier(self) -> bool {
        self.states(|meaning| matches!(meaning, Meaning::Barrier))
    }

    /// Returns whether the instruction is a fence, which orders the accesses around it.
    pub fn is_fence(self) -> bool {
        self.states(|meaning| matches!(meaning, Meaning::Fence))
    }

    /// Returns whether the instruction reaches memory through the asynchronous proxy, as a bulk copy
    /// does, or is a [fence](Self::is_fence) between that proxy and ordinary accesses.
    pub fn involves_async_proxy(self) -> bool {
        self.states(|meaning| matches!(meaning, Meaning::AsyncProxy))
    }

    /// Returns whether the instruction waits for asynchronous work, as `cp.async.wait_group` does.
    pub fn is_wait(self) -> bool {
        self.states(|meaning| matches!(meaning, Meaning::Wait(_) | Meaning::WaitGroups(..)))
    }

    /// Returns the threads that must reach the instruction together.
    pub fn convergence(self) -> Convergence {
        let stated = self.with_facts(|facts| {
            facts.stated(|meaning| match meaning {
                Meaning::Together(convergence) => Some(*convergence),
                _ => None,
            })
        });
        match stated.flatten() {
            Some(convergence) => convergence,
            None if !self.is_described() => Convergence::Unknown,
            None if self.is_aligned() => Convergence::Warp,
            None if self.has_modifier(".sync") => Convergence::Mask,
            None => Convergence::Independent,
        }
    }

    /// Returns the operand that names the lanes which arrive together, as `shfl.sync` has one.
    pub fn member_mask(self) -> Option<&'a GeneralOperand> {
        self.operand("membermask")?.as_general()
    }

    /// Returns the operand that counts the threads which arrive together, as `bar.sync` may have one.
    pub fn thread_count(self) -> Option<&'a GeneralOperand> {
        let stated = |meaning: &Meaning| match *meaning {
            Meaning::Counted(operand) => Some(operand),
            _ => None,
        };
        self.operand(self.with_facts(|facts| facts.stated(stated))??)?.as_general()
    }

    /// Returns whether all threads of a warp must execute the same statement, as `.aligned` demands.
    ///
    /// Otherwise threads that [converge](Self::convergence) may do so at different statements.
    pub fn is_aligned(self) -> bool {
        self.has_modifier(".aligned") || self.implies(Implied::Aligned)
    }

    fn states(self, test: fn(&Meaning) -> bool) -> bool {
        self.with_facts(|facts| facts.states(test)) == Some(true)
    }
}
