//! The integer, predicate or address that an instruction computes, for analyses to reason about.

use ptx_grammar::vocabulary::behavior::Role;
pub use ptx_grammar::vocabulary::primitive::Primitive;

use super::operand_ref::OperandRef;
use super::operands::OperandType;
use super::parts::InstructionView;
use crate::instruction::rules::facts::Facts;
use crate::instruction::rules::meaning::Meaning;
use crate::operand::types::GeneralOperand;
use crate::vocabulary::arithmetic::Comparison;
use crate::vocabulary::data_type::DataType;
use crate::vocabulary::memory::MemorySpace;
use crate::vocabulary::types::TypeKind;

/// An input or the result of a [`Formula`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Term<'a> {
    /// The operand, which is no vector.
    pub operand: &'a GeneralOperand,
    /// Its type: an integer, bit-size or predicate type of one lane. Its register may be wider.
    pub type_: DataType,
}

impl Term<'_> {
    /// Returns the bits of an operand that is an integer constant. As a predicate, all but zero count as 1.
    pub fn constant(&self) -> Option<u64> {
        let value = self.operand.as_constant()?.as_i64()?;
        Some(if self.type_ == DataType::Pred { (value != 0).into() } else { value as u64 })
    }
}

/// How an instruction's first result follows from its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Formula<'a> {
    /// The operation.
    pub primitive: Primitive,
    /// Where the result goes.
    pub result: Term<'a>,
    /// The relation that [`Primitive::Compare`] tests.
    pub comparison: Option<Comparison>,
    /// The state space of an operation on an address, or `Generic` if the instruction has none.
    pub space: MemorySpace,
    inputs: [Term<'a>; Primitive::MOST_INPUTS],
}

impl<'a> Formula<'a> {
    /// Returns the inputs, which [`Primitive`] calls `a`, `b` and `c`.
    pub fn inputs(&self) -> &[Term<'a>] {
        &self.inputs[..self.primitive.inputs()]
    }
}

/// A formula with slots for its operands, which instructions with one head can share.
#[derive(Clone, Copy)]
pub(crate) struct Outline {
    primitive: Primitive,
    comparison: Option<Comparison>,
    space: MemorySpace,
    result: (usize, DataType),
    inputs: [(usize, DataType); Primitive::MOST_INPUTS],
}

impl Outline {
    pub(crate) fn of(view: InstructionView<'_>) -> Option<Self> {
        view.with_facts(|facts| Self::from_facts(&facts, view))?
    }

    fn from_facts(facts: &Facts<'_, '_>, view: InstructionView<'_>) -> Option<Self> {
        let (primitive, words) = facts.stated(|meaning| match *meaning {
            Meaning::Computes(primitive, words) => Some((primitive, words)),
            _ => None,
        })?;
        if view.saturation().is_some() || view.vector_length() != 1 {
            return None;
        }
        // The types must hold whatever the operands are, since other instructions share them.
        let mut facts = *facts;
        facts.knows_operands = false;
        let typed = |slot: usize| {
            let type_ = match facts.stated_type(slot, OperandRef::Number(0)).0 {
                // An address of either width has the same value as the wider type.
                OperandType::OneOf(_) if primitive == Primitive::InSpace => DataType::U64,
                other => other.as_data()?,
            };
            let is_whole = matches!(
                type_.kind(),
                TypeKind::Bits | TypeKind::Signed | TypeKind::Unsigned | TypeKind::Predicate
            );
            (is_whole && type_.lanes() == 1 && type_.bits() <= 64).then_some((slot, type_))
        };
        let slots = facts.form.operands.len();
        let result = typed((0..slots).find(|&slot| facts.role(slot) != Role::Read)?)?;
        let mut inputs = [result; Primitive::MOST_INPUTS];
        for (input, word) in inputs.iter_mut().zip(words) {
            *input = typed(facts.form.operand_index(word)?)?;
        }
        let space = view.state_space().unwrap_or(MemorySpace::Generic);
        Some(Self { primitive, comparison: view.comparison(), space, result, inputs })
    }

    #[inline]
    pub(crate) fn fill<'a>(&self, view: InstructionView<'a>) -> Option<Formula<'a>> {
        let term = |(slot, type_): (usize, DataType)| {
            let operand = view.node.operand(slot)?.as_general()?;
            (!matches!(operand, GeneralOperand::Vector(_))).then_some(Term { operand, type_ })
        };
        let Self { primitive, comparison, space, .. } = *self;
        let result = term(self.result)?;
        let mut inputs = [result; Primitive::MOST_INPUTS];
        for (input, &slot) in inputs.iter_mut().zip(&self.inputs[..primitive.inputs()]) {
            *input = term(slot)?;
        }
        Some(Formula { primitive, result, comparison, space, inputs })
    }
}

impl<'a> InstructionView<'a> {
    /// Returns how the first result follows from the operands, if a `computes` entry says so.
    ///
    /// An instruction that saturates has no formula, nor has one on floats, packed lanes or vectors.
    pub fn formula(self) -> Option<Formula<'a>> {
        Outline::of(self)?.fill(self)
    }

    /// Returns whether the instruction copies an operand's bits unchanged, whatever their type.
    #[cfg(feature = "hazards")]
    pub(crate) fn is_move(self) -> bool {
        let copies = |meaning: &Meaning| matches!(meaning, Meaning::Computes(Primitive::Copy, _));
        self.with_facts(|facts| facts.states(copies)) == Some(true)
            && self.types().count() == 1
            && self.memory_accesses().is_empty()
    }
}
