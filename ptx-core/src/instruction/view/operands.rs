//! Each operand with its name, role, type and vector length.

use std::fmt;

use ptx_grammar::collect::CollectVec;
use ptx_grammar::vocabulary::behavior::{Flow, Role};

use super::operand_ref::OperandRef;
use super::parts::InstructionView;
use crate::instruction::rules::expected::Typing;
use crate::instruction::rules::facts::Facts;
use crate::instruction::rules::kinds::Kinds;
use crate::instruction::table::OperandKind;
use crate::vocabulary::data_type::{DataType, DataTypes};
use crate::vocabulary::memory::MemorySpace;
use crate::vocabulary::types::TypeKind;

/// An operand with its name, role and type. Each part of `d|p` and `[a, b]` is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NamedOperand<'a> {
    /// The manual's word for it, which is empty in an unknown instruction.
    pub name: &'static str,
    /// What happens to the registers in it.
    pub role: Role,
    /// Whether the role is only a guess, because the tables do not give it.
    pub is_role_assumed: bool,
    /// The type of the operand or of each of its elements, or the reason why it has none.
    pub type_: OperandType,
    /// The number of elements, which is 1 for a scalar. `None` if only a declaration tells.
    pub length: Option<u32>,
    /// The operand.
    pub value: OperandRef<'a>,
}

/// The type of an operand, or the reason why it has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OperandType {
    /// A value of this type, or a vector of them.
    ///
    /// `ld`, `st` and `cvt` may keep it in a wider register. A matrix fragment has the type of its
    /// registers, and [`types`](InstructionView::types) gives that of the elements in them.
    Data(DataType),
    /// A value of any of these types: only the declaration of its register tells which.
    OneOf(DataTypes),
    /// An address, whose width the module's `.address_size` or the state space gives.
    Address,
    /// A label.
    Label,
    /// The name of a `.branchtargets` list.
    BranchTargets,
    /// The function that a call calls, a pointer to it, or its prototype.
    Callee,
    /// The arguments or results of a call, whose types the callee's signature gives.
    Signature,
    /// One of the few numbers that the form allows, which no register can stand for.
    Number,
    /// The block says `any`, or has no type to give the operand.
    Any,
    /// The tables do not say: the instruction is untyped, was pasted without rules, or has a type
    /// that is newer than [`DataType`].
    Unknown,
}

impl OperandType {
    /// Returns the type of an operand that has exactly one.
    pub const fn as_data(self) -> Option<DataType> {
        match self {
            Self::Data(type_) => Some(type_),
            _ => None,
        }
    }
}

/// Writes the type as PTX does, several as `.u32|.s32`, and a reason for none in snake case.
impl fmt::Display for OperandType {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Data(type_) => type_.as_str(),
            Self::OneOf(types) => {
                return formatter.pad(&types.iter().map(|it| it.as_str()).collect_vec().join("|"));
            }
            Self::Address => "address",
            Self::Label => "label",
            Self::BranchTargets => "branch_targets",
            Self::Callee => "callee",
            Self::Signature => "signature",
            Self::Number => "number",
            Self::Any => "any",
            Self::Unknown => "unknown",
        })
    }
}

impl<'a> InstructionView<'a> {
    /// Returns the operands that are present, with their roles and types, in the order written.
    pub fn operands(self) -> Vec<NamedOperand<'a>> {
        let known = self.with_facts(|facts| {
            let named = |(index, value)| {
                let (type_, length) = facts.operand_type(index, value);
                let (role, is_role_assumed) = (facts.role(index), facts.is_role_assumed(index));
                let name = facts.form.operands[index].word;
                NamedOperand { name, role, is_role_assumed, type_, length, value }
            };
            self.slot_values(facts.form).map(named).collect_vec()
        });
        let unknown = |value: OperandRef<'a>| {
            let (role, length) = (value.worst_role(), value.written_length());
            let is_role_assumed = role != Role::Read;
            let type_ = value.as_address().map_or(OperandType::Unknown, |_| OperandType::Address);
            NamedOperand { name: "", role, is_role_assumed, type_, length, value }
        };
        known.unwrap_or_else(|| self.values().map(unknown).collect_vec())
    }
}

impl Facts<'_, '_> {
    /// Returns the type and the number of elements of `value`, which is in slot `index`.
    fn operand_type(&self, index: usize, value: OperandRef<'_>) -> (OperandType, Option<u32>) {
        let slot = &self.form.operands[index];
        let is_tensor_map =
            || self.access(slot.word).is_some_and(|entry| entry.space == MemorySpace::TensorMap);
        let reason = match slot.kind {
            OperandKind::Address => OperandType::Address,
            OperandKind::Number => OperandType::Number,
            _ if self.form.is_bare() => return (OperandType::Unknown, value.written_length()),
            OperandKind::List if self.flow() == Flow::Call => OperandType::Signature,
            _ if slot.bracket > 0 && is_tensor_map() => OperandType::Address,
            _ => return self.stated_type(index, value),
        };
        (reason, value.written_length().or(Some(1)))
    }

    pub(super) fn stated_type(
        &self,
        index: usize,
        value: OperandRef<'_>,
    ) -> (OperandType, Option<u32>) {
        let typing = Typing::new(self, index, &mut |when| self.holds(when) == Some(true));
        let types: Option<DataTypes> =
            typing.types.iter().map(|word| DataType::from_spelling(word)).collect();
        let stated_length = typing.length.and_then(|length| u32::try_from(length).ok());
        let length = value.written_length().or(stated_length);
        let type_ = match types.map(|types| (types, types.iter().next(), types.iter().count())) {
            _ if typing.untyped.has(Kinds::LABEL) => OperandType::Label,
            _ if typing.untyped.has(Kinds::BRANCH_TARGETS) => OperandType::BranchTargets,
            _ if typing.untyped.has(Kinds::ANY) && self.flow() == Flow::Call => OperandType::Callee,
            _ if typing.untyped.has(Kinds::ANY) => OperandType::Any,
            Some((_, Some(whole), 1)) => match length {
                // In `mov.b64 d, {lo, hi}` the elements share the bits of one value.
                Some(parts @ 2..) if stated_length == Some(1) && typing.may_be_packed() => {
                    DataType::with_kind_and_bits(TypeKind::Bits, whole.bits() / parts)
                        .map_or(OperandType::Unknown, OperandType::Data)
                }
                _ => OperandType::Data(whole),
            },
            Some((types, Some(_), _)) => OperandType::OneOf(types),
            _ => OperandType::Unknown,
        };
        (type_, length)
    }
}
