//! The impls that make a single form or an untyped instruction a set, and those that every set shares.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::matcher::slots::Slots;
use super::node::{DynInstruction, DynInstructionMut, debug_node, equal_nodes, hash_node};
use super::page::Pages;
use super::print::{display_node, print_node};
use super::set::{InstructionSet, Storable};
use super::table::SetTable;
use super::untyped::UntypedInstruction;
use super::view::operand_ref::OperandMut;
use crate::base::error::PtxParseError;
use crate::base::span::{Span, Spanned};
use crate::lex::buffer::Buffer;
use crate::lex::token::{PtxToken, tokenize};
use crate::lex::traits::{Print, PtxUnparser, parse_whole};

type Constructor<Form, Family> = fn(Box<Form>) -> Family;

/// A form's struct. Each item here is paid for in build time once for each form.
pub trait FormStruct:
    DynInstruction + Clone + fmt::Debug + fmt::Display + Eq + Hash + Storable
{
    type Family: InstructionSet;
    /// The index of the family's variant for this form, and its constructor.
    const VARIANT: (u16, Constructor<Self, Self::Family>);
    fn field_mut(&mut self, slot: usize) -> Option<OperandMut<'_>>;
}

impl<F: FormStruct> DynInstructionMut for F {
    fn operand_mut(&mut self, slot: usize) -> Option<OperandMut<'_>> {
        self.field_mut(slot)
    }
}

impl<F: FormStruct> InstructionSet for F {
    const TABLE: SetTable = F::Family::TABLE.only(F::VARIANT.0);
    const PAGES: Pages = F::Family::PAGES;

    fn build(_: &[u16], slots: &mut Slots<'_>) -> Self {
        let family = F::Family::build(&[F::VARIANT.0], slots);
        family.as_form().cloned().expect("the path leads to this form")
    }

    fn node(&self) -> &dyn DynInstruction {
        self
    }

    fn node_mut(&mut self) -> &mut dyn DynInstructionMut {
        self
    }
}

impl<F: FormStruct<Family: From<F>>> Member for F {
    type Family = F::Family;
}

pub fn into_family<F: FormStruct>(form: F) -> F::Family {
    F::VARIANT.1(Box::new(form))
}

/// A form or a family. A set that holds the family converts from it.
pub trait Member: Sized {
    type Family: From<Self>;
}

/// A set with a variant for `T`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no variant for `{T}`",
    note = "if the family is in a set inside this one, convert to the inner set first"
)]
pub trait Holds<T> {
    const VARIANT: fn(T) -> Self;
}

impl InstructionSet for UntypedInstruction {
    const TABLE: SetTable = SetTable::Unknown;

    fn build(_: &[u16], slots: &mut Slots<'_>) -> Self {
        slots.unknown.clone().unwrap_or_else(Self::blank)
    }

    fn node(&self) -> &dyn DynInstruction {
        self
    }

    fn node_mut(&mut self) -> &mut dyn DynInstructionMut {
        self
    }
}

impl Member for UntypedInstruction {
    type Family = Self;
}

impl std::str::FromStr for UntypedInstruction {
    type Err = PtxParseError;

    fn from_str(text: &str) -> Result<Self, PtxParseError> {
        parse_whole(text)
    }
}

/// Compares two values of forms that the macro made.
pub fn equal<I: InstructionSet>(left: &I, right: &I) -> bool {
    equal_nodes(left.node(), right.node())
}

pub fn hash(instruction: &impl InstructionSet, state: &mut impl Hasher) {
    hash_node(instruction.node(), state);
}

/// Shows the fields that are present, with modifiers as PTX spells them.
pub fn debug(instruction: &impl InstructionSet, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
    debug_node(instruction.node(), formatter)
}

impl<I: InstructionSet> Spanned for I {
    fn span(&self) -> Span {
        self.node().identify().span
    }
}

impl<I: InstructionSet> Print for I {
    /// Prints from the opcode through the semicolon.
    #[inline]
    fn print(&self, out: &mut Buffer) {
        print_node(self.node(), out);
    }
}

pub fn display(
    instruction: &impl InstructionSet,
    formatter: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    display_node(instruction.node(), formatter)
}

#[diagnostic::do_not_recommend]
impl<I: InstructionSet> PtxUnparser for I {
    fn unparse_tokens(&self, tokens: &mut Vec<PtxToken>) {
        tokenize(&self.printed(), tokens);
    }
}

impl fmt::Display for UntypedInstruction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::lex::traits::display(self, formatter)
    }
}
