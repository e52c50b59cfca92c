//! The type and the vector length of an operand.

use super::OperandRef;
use super::control::Flow;
use crate::instruction::rules::expected::Typing;
use crate::instruction::rules::facts::Facts;
use crate::instruction::rules::kinds::Kinds;
use crate::instruction::table::OperandKind;
use crate::operand::types::GeneralOperand;
use crate::vocabulary::data_type::{DataType, DataTypes};
use crate::vocabulary::memory::MemorySpace;
use crate::vocabulary::types::TypeKind;

/// The type of an operand, or the reason why it has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OperandType {
    /// A value of this type, or a vector of them.
    ///
    /// `ld`, `st` and `cvt` may keep it in a wider register. A matrix fragment has the type of its
    /// registers, and [`types`](super::InstructionView::types) gives that of the elements in them.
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
    /// The tables do not say: the instruction is untyped, or was pasted without rules, or its type
    /// is newer than [`DataType`].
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

impl Facts<'_, '_> {
    /// Returns the type and the number of elements of `value`, which is in slot `index`.
    pub(super) fn operand_type(
        &self,
        index: usize,
        value: OperandRef<'_>,
    ) -> (OperandType, Option<u32>) {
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

    fn stated_type(&self, index: usize, value: OperandRef<'_>) -> (OperandType, Option<u32>) {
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

impl OperandRef<'_> {
    /// Returns the number of elements, unless the operand is a name, which may be a vector register.
    pub(super) fn written_length(self) -> Option<u32> {
        match self {
            Self::General(GeneralOperand::Vector(elements)) => elements.len().try_into().ok(),
            Self::List(items) => items.len().try_into().ok(),
            Self::General(GeneralOperand::Name(_)) => None,
            _ => Some(1),
        }
    }
}
