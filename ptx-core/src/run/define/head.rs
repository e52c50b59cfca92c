//! What a family's function knows when it chooses an operation.

use crate::instruction::view::control::Convergence;
use crate::instruction::view::operand_ref::OperandRef;
use crate::instruction::view::parts::InstructionView;
use crate::instruction::view::queue::QueueAction;
use crate::instruction::view::registers::Role;
use crate::operand::types::GeneralOperand;
use crate::run::error::Unsupported;
use crate::run::memory::access::{Access, Queue};
use crate::run::row::rows_for;
use crate::vocabulary::arithmetic::{Comparison, Rounding, Saturation};
use crate::vocabulary::data_type::DataType;
use crate::vocabulary::memory::{AtomicOperation, MemoryOrdering, MemoryScope, MemorySpace};
use crate::vocabulary::target::Architecture;

/// An instruction's modifiers and the shapes of its operands, but not their names or values.
///
/// All instructions with one head share one [`Operation`](super::operation::Operation).
pub struct Head<'a> {
    pub(crate) view: InstructionView<'a>,
    pub(crate) gpu: Architecture,
    pub(crate) slots: Vec<Slot>,
}

/// An operand that is present, and its place among the rows of a step.
///
/// A step lists the rows that it writes, and then those that it reads. The carry flag is a last
/// operand with the name `carry`.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    /// The manual's word for the operand.
    pub name: &'static str,
    /// The type of each element. That of an address is `.u64`.
    pub type_: DataType,
    /// The number of elements, which is 1 for a scalar.
    pub length: usize,
    pub(crate) role: Role,
    pub(crate) is_address: bool,
    /// The position of the first row among the step's operands, if the operand is written.
    pub(crate) output: usize,
    /// The same, if it is read.
    pub(crate) input: usize,
    /// For an address, the position of the two words of its constant offset.
    pub(crate) offset: usize,
}

impl Slot {
    /// Returns a slot that has no place yet.
    pub(crate) fn scalar(name: &'static str, type_: DataType, role: Role) -> Self {
        Self { name, type_, length: 1, role, is_address: false, output: 0, input: 0, offset: 0 }
    }

    /// Returns the number of rows that each element takes.
    #[inline]
    pub fn words(self) -> usize {
        rows_for(self.type_.bits())
    }

    /// Returns the number of rows that the operand takes.
    #[inline]
    pub fn rows(self) -> usize {
        self.length * self.words()
    }

    pub(crate) fn is_read(self) -> bool {
        self.role != Role::Write
    }

    pub(crate) fn is_written(self) -> bool {
        self.role != Role::Read
    }
}

macro_rules! from_view {
    ($($(#[$doc:meta])* $name:ident -> $answer:ty;)+) => {$(
        $(#[$doc])*
        pub fn $name(&self) -> $answer {
            self.view.$name()
        }
    )+};
}

impl<'a> Head<'a> {
    from_view! {
        /// Returns the first word, such as `vadd`.
        mnemonic -> &'a str;
        /// Returns the first state space, or `Generic` if it is left out.
        state_space -> Option<MemorySpace>;
        /// Returns how the result is rounded, or `None` if it is exact or an approximation.
        rounding -> Option<Rounding>;
        /// Returns whether the result only approximates the function.
        is_approximate -> bool;
        /// Returns whether subnormal inputs and results become zero.
        flushes_subnormals -> bool;
        /// Returns the range to which the result is clamped, if it is.
        saturation -> Option<Saturation>;
        /// Returns the relation that the instruction tests, if it compares.
        comparison -> Option<Comparison>;
        /// Returns how an atomic instruction or a reduction changes memory.
        atomic_operation -> Option<AtomicOperation>;
        /// Returns the memory ordering of an access, a fence or a barrier.
        ordering -> Option<MemoryOrdering>;
        /// Returns the threads with which the instruction can synchronise.
        scope -> Option<MemoryScope>;
        /// Returns the threads that must reach the instruction together.
        convergence -> Convergence;
        /// Returns whether all threads of a warp must execute this very statement.
        is_aligned -> bool;
    }

    /// Returns the GPU that the runner acts as.
    pub fn gpu(&self) -> Architecture {
        self.gpu
    }

    /// Returns whether the instruction has a modifier such as `.wide`.
    pub fn has(&self, modifier: &str) -> bool {
        self.view.has_modifier(modifier)
    }

    /// Returns each word after the mnemonic, with its dot.
    pub fn modifiers(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.view.modifiers()
    }

    /// Returns the value of one of the manual's variables: `.mode` may give `.wrap`.
    pub fn modifier(&self, variable: &str) -> Option<&'static str> {
        self.view.modifier(variable)
    }

    /// Returns the instruction's type at an index, counted from 0.
    pub fn type_at(&self, index: usize) -> Result<DataType, Unsupported> {
        self.view.types().nth(index).ok_or_else(|| "its type is not known".into())
    }

    /// Returns the operands that are read, in the order written.
    pub fn inputs(&self) -> impl Iterator<Item = Slot> + Clone {
        self.slots.iter().copied().filter(|slot| slot.is_read())
    }

    /// Returns the operands that are written, in the order written.
    pub fn outputs(&self) -> impl Iterator<Item = Slot> + Clone {
        self.slots.iter().copied().filter(|slot| slot.is_written())
    }

    /// Returns the operand that the manual calls `name`, if it is present.
    pub fn optional(&self, name: &str) -> Option<Slot> {
        self.slots.iter().copied().find(|slot| slot.name == name)
    }

    /// Returns the operand that the manual calls `name`.
    pub fn operand(&self, name: &str) -> Result<Slot, Unsupported> {
        self.optional(name).ok_or_else(|| format!("it has no operand `{name}`").into())
    }

    /// Returns whether an operand is written `-a`. Its rows hold `a`.
    pub fn is_negated(&self, name: &str) -> bool {
        matches!(self.view.operand(name), Some(OperandRef::General(GeneralOperand::Negated(_))))
    }

    /// Returns whether an operand is written `!p`. Its row holds the opposite of `p`.
    pub fn is_inverted(&self, name: &str) -> bool {
        matches!(self.view.operand(name), Some(OperandRef::General(GeneralOperand::Not(_))))
    }

    /// Returns whether an element of an operand is `_`.
    pub fn is_sink(&self, name: &str, element: usize) -> bool {
        let operand = self.view.operand(name).and_then(OperandRef::as_general);
        operand.and_then(|operand| operand.elements().get(element)) == Some(&GeneralOperand::Sink)
    }

    /// Returns the selector in an operand such as `a.b3210`, unless the form has a variable for it.
    pub fn selector(&self, name: &str) -> Option<&'a str> {
        match self.view.operand(name)?.as_general()? {
            GeneralOperand::Selected(selected) => Some(selected.selector.as_str()),
            _ => None,
        }
    }

    /// Returns the access that the tables describe for the address operand `name`.
    pub fn access(&self, name: &str) -> Result<Access, Unsupported> {
        let described = self.view.memory_accesses().into_iter().find(|it| it.operand == name);
        let described =
            described.ok_or_else(|| format!("no entry says how it accesses `{name}`"))?;
        let joins = self.view.queue().is_some_and(|it| it.action == QueueAction::Join);
        Ok(Access::new(self.operand(name)?, &described, joins.then(|| self.queue()).transpose()?))
    }

    /// Returns the queue of asynchronous work that the tables name for the instruction.
    pub fn queue(&self) -> Result<Queue, Unsupported> {
        let name = self.view.queue().ok_or("no entry names its queue")?.queue;
        Queue::named(name, self.convergence() == Convergence::Warpgroup)
            .ok_or_else(|| "there are too many queues".into())
    }
}
