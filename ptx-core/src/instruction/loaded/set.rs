//! The instructions of an [`Isa`](super::isa::Isa).

use std::hash::{Hash, Hasher};
use std::{fmt, str};

use super::isa::in_force;
use crate::base::error::PtxParseError;
use crate::base::span::Span;
use crate::instruction::matcher::slots::{Slots, split_path};
use crate::instruction::node::{self, DynInstruction, DynInstructionMut, Identity};
use crate::instruction::page::Pages;
use crate::instruction::print::display_node;
use crate::instruction::scope::Scope;
use crate::instruction::set::InstructionSet;
use crate::instruction::table::{Codes, Form, OperandKind, SetTable};
use crate::instruction::untyped::UntypedInstruction;
use crate::instruction::view::operand_ref::{OperandMut, OperandRef};
use crate::lex::traits::parse_whole;
use crate::operand::types::{AddressOperand, GeneralOperand};

/// An instruction of the compiled set `I`, one of a loaded block, or an unknown one.
///
/// Outside the [scope](super::isa::Isa::scope) of an `Isa`, or as a variant of another set, it
/// parses only the instructions of `I`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Extended<I> {
    /// An instruction that a compiled form reads.
    Compiled(I),
    /// An instruction that a loaded form reads.
    Loaded(Box<LoadedInstruction>),
    /// Any other instruction.
    Unknown(Box<UntypedInstruction>),
}

/// An instruction of a block that was loaded at run time.
///
/// It has no struct of its own. [`InstructionSet`] reads and changes it by the manual's words.
#[derive(Clone)]
pub struct LoadedInstruction {
    form: &'static Form,
    codes: Codes,
    /// One for each operand slot of the form.
    fields: Box<[Option<Field>]>,
    span: Span,
}

/// An operand, in the type that the macro would give its field.
#[derive(Clone)]
enum Field {
    General(GeneralOperand),
    Address(AddressOperand),
    List(Vec<GeneralOperand>),
}

impl LoadedInstruction {
    fn new(form: &'static Form, slots: &mut Slots<'_>) -> Box<Self> {
        let fields = form.operands.iter().enumerate().map(|(index, slot)| match slot.kind {
            OperandKind::Sink | OperandKind::Number => None,
            OperandKind::Address => slots.optional_address(index).map(Field::Address),
            OperandKind::List => slots.optional_list(index).map(Field::List),
            _ => slots.optional_general(index).map(Field::General),
        });
        Box::new(Self { fields: fields.collect(), form, codes: slots.plan.codes, span: slots.span })
    }
}

impl DynInstruction for LoadedInstruction {
    fn identify(&self) -> Identity {
        Identity { form: Some(self.form), codes: self.codes, span: self.span }
    }

    fn operand(&self, slot: usize) -> Option<OperandRef<'_>> {
        Some(match self.fields.get(slot)?.as_ref()? {
            Field::General(operand) => OperandRef::General(operand),
            Field::Address(address) => OperandRef::Address(address),
            Field::List(items) => OperandRef::List(items),
        })
    }
}

impl DynInstructionMut for LoadedInstruction {
    fn operand_mut(&mut self, slot: usize) -> Option<OperandMut<'_>> {
        Some(match self.fields.get_mut(slot)?.as_mut()? {
            Field::General(operand) => OperandMut::General(operand),
            Field::Address(address) => OperandMut::Address(address),
            Field::List(items) => OperandMut::List(items),
        })
    }
}

impl fmt::Debug for LoadedInstruction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        node::debug_node(self, formatter)
    }
}

impl PartialEq for LoadedInstruction {
    fn eq(&self, other: &Self) -> bool {
        node::equal_nodes(self, other)
    }
}

impl Eq for LoadedInstruction {}

impl Hash for LoadedInstruction {
    fn hash<H: Hasher>(&self, state: &mut H) {
        node::hash_node(self, state);
    }
}

impl<I: InstructionSet> InstructionSet for Extended<I> {
    const TABLE: SetTable = SetTable::Set(&[I::TABLE]);
    const PAGES: Pages = I::PAGES;

    fn scope() -> Scope {
        in_force::<I>()
    }

    #[inline]
    fn build(path: &[u16], slots: &mut Slots<'_>) -> Self {
        match (split_path(path), slots.plan.form) {
            ((0, path), _) => Self::Compiled(I::build(path, slots)),
            (_, Some(form)) => Self::Loaded(LoadedInstruction::new(form, slots)),
            (_, None) => Self::Unknown(Box::new(UntypedInstruction::build(path, slots))),
        }
    }

    #[inline]
    fn node(&self) -> &dyn DynInstruction {
        match self {
            Self::Compiled(compiled) => compiled.node(),
            Self::Loaded(loaded) => &**loaded,
            Self::Unknown(unknown) => &**unknown,
        }
    }

    #[inline]
    fn node_mut(&mut self) -> &mut dyn DynInstructionMut {
        match self {
            Self::Compiled(compiled) => compiled.node_mut(),
            Self::Loaded(loaded) => &mut **loaded,
            Self::Unknown(unknown) => &mut **unknown,
        }
    }
}

impl<I> From<I> for Extended<I> {
    fn from(compiled: I) -> Self {
        Self::Compiled(compiled)
    }
}

impl<I: InstructionSet> fmt::Display for Extended<I> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        display_node(self.node(), formatter)
    }
}

impl<I: InstructionSet> str::FromStr for Extended<I> {
    type Err = PtxParseError;

    fn from_str(text: &str) -> Result<Self, PtxParseError> {
        parse_whole(text)
    }
}
