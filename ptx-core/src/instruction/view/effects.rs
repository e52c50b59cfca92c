//! What an instruction does to registers, memory and control flow.

use super::{InstructionView, OperandRef};
use crate::instruction::rules::facts::Facts;
use crate::instruction::rules::rule::{Effect, Space};
use crate::instruction::table::OperandKind;
use crate::lex::name::Name;
use crate::operand::types::GeneralOperand;

/// What an instruction does with the registers in an operand. Those in an address are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// It reads them.
    Read,
    /// It writes them.
    Write,
    /// It reads them and then writes them.
    ReadWrite,
}

/// Where control goes after an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Flow {
    /// To the next statement.
    Next,
    /// To a label.
    Branch,
    /// Into a function, and back.
    Call,
    /// Back to the caller. In a kernel this ends the thread.
    Return,
    /// Nowhere: the thread ends.
    Exit,
    /// Anywhere: no form knows the instruction.
    Unknown,
}

/// Which way data moves in a memory access.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Direction {
    /// Memory is read.
    Load,
    /// Memory is written.
    Store,
    /// Memory is read and written, as by an atomic.
    Modify,
}

/// The memory that an address points into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MemorySpace {
    /// Any of those that a generic address reaches: only run time tells.
    Generic,
    /// `.global`
    Global,
    /// `.const`
    Const,
    /// `.local`
    Local,
    /// `.param`
    Param,
    /// `.shared` or `.shared::cta`
    Shared,
    /// `.shared::cluster`
    SharedCluster,
    /// The tensor memory of `tcgen05`.
    Tensor,
    /// Global memory, reached through a tensor map and coordinates.
    TensorMap,
    /// A texture, reached through its handle and coordinates.
    Texture,
    /// A surface, reached through its handle and coordinates.
    Surface,
    /// Memory on the fabric, reached through an endpoint and an offset.
    Fabric,
    /// No form knows the instruction.
    Unknown,
}

impl MemorySpace {
    /// The memory that a modifier such as `.shared::cta` names.
    fn from_modifier(modifier: &str) -> Self {
        match modifier {
            ".global" => Self::Global,
            ".local" => Self::Local,
            ".shared::cluster" => Self::SharedCluster,
            word if word.starts_with(".shared") => Self::Shared,
            word if word.starts_with(".const") => Self::Const,
            word if word.starts_with(".param") => Self::Param,
            _ => Self::Unknown,
        }
    }
}

/// One access to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MemoryAccess<'a> {
    /// Which way data moves.
    pub direction: Direction,
    /// The memory accessed.
    pub space: MemorySpace,
    /// The manual's word for the operand that holds the address.
    pub operand: &'static str,
    /// The address, or the handle or descriptor that leads to it.
    pub address: OperandRef<'a>,
    /// How many bytes from the address on, or `None` if only run time knows.
    pub size: Option<u64>,
}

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

impl Facts<'_, '_> {
    /// The last entry that names the operand decides. Without one, `d`, `p` and what follows `|` are results.
    pub(crate) fn role(&self, index: usize) -> Role {
        let slot = &self.form.operands[index];
        let stated =
            self.effects(|effect| matches!(effect, Effect::Role(..))).rev().find_map(|effect| {
                match effect {
                    Effect::Role(words, role) if words.contains(&slot.word) => Some(*role),
                    _ => None,
                }
            });
        let is_result = slot.follows_pipe
            || slot.kind == OperandKind::Sink
            || (index == 0 && matches!(slot.word, "d" | "p"));
        match stated {
            _ if slot.kind == OperandKind::Address => Role::Read,
            Some(role) => role,
            None if is_result => Role::Write,
            None => Role::Read,
        }
    }

    pub(crate) fn flow(&self) -> Flow {
        match self.effects(|effect| matches!(effect, Effect::Flow(_))).next_back() {
            Some(Effect::Flow(flow)) => *flow,
            _ => Flow::Next,
        }
    }

    /// What the last entry that names the operand says: its space, and its direction and size if it is accessed.
    pub(crate) fn access(
        &self,
        word: &str,
    ) -> Option<(MemorySpace, Option<Direction>, Option<u64>)> {
        self.effects(|effect| matches!(effect, Effect::Access { .. })).rev().find_map(|effect| {
            match *effect {
                Effect::Access { operand, direction, space, bytes } if operand == word => {
                    let size = self.amount(bytes).and_then(|bytes| u64::try_from(bytes).ok());
                    let space = match space {
                        Space::Fixed(space) => space,
                        Space::Of(subject) => self
                            .value(subject)
                            .map_or(MemorySpace::Generic, MemorySpace::from_modifier),
                    };
                    Some((space, direction, size))
                }
                _ => None,
            }
        })
    }
}

impl<'a> InstructionView<'a> {
    /// Where control goes next, if the guard lets the instruction run.
    pub fn flow(self) -> Flow {
        self.with_facts(|facts| facts.flow()).unwrap_or(Flow::Unknown)
    }

    /// The callee, arguments and results, if this is a call.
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

    /// The accesses to memory, in the order of their operands.
    ///
    /// An address that no `where` entry describes counts as read and written, in an unknown space.
    pub fn memory_accesses(self) -> Vec<MemoryAccess<'a>> {
        let access = |operand: &'static str, address: OperandRef<'a>, stated| {
            let worst_case =
                address.as_address().map(|_| (MemorySpace::Unknown, Some(Direction::Modify), None));
            let (space, direction, size) = Option::or(stated, worst_case)?;
            Some(MemoryAccess { direction: direction?, space, operand, address, size })
        };
        let known = self.with_facts(|facts| {
            let slots = facts.form.operands.iter().enumerate();
            slots
                .filter_map(|(index, slot)| {
                    access(slot.word, self.slot_value(facts.form, index)?, facts.access(slot.word))
                })
                .collect()
        });
        known.unwrap_or_else(|| self.values().filter_map(|value| access("", value, None)).collect())
    }

    /// The names that the operands read, in the order written.
    ///
    /// Only declarations tell registers from variables and labels, so those are here too.
    pub fn names_read(self) -> Vec<&'a Name> {
        self.names_except(Role::Write)
    }

    /// The names that the operands write, in the order written.
    pub fn names_written(self) -> Vec<&'a Name> {
        self.names_except(Role::Read)
    }

    fn names_except(self, role: Role) -> Vec<&'a Name> {
        let mut names = Vec::new();
        for operand in self.operands().into_iter().filter(|operand| operand.role != role) {
            operand.value.for_each_name(&mut |name| names.push(name));
        }
        names
    }
}
