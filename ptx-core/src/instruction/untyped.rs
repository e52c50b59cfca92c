//! An instruction as bare parts, which is also how every instruction is stored.

use ptx_grammar::collect::PushEach;

use super::view::operand_ref::{OperandMut, OperandRef};
use crate::base::span::Span;
use crate::lex::buffer::Buffer;
use crate::lex::name::{Modifier, Name};
use crate::lex::print::{Commas, Each, When};
use crate::lex::traits::Print;
use crate::operand::types::Operand;

/// An instruction as its mnemonic, modifiers and operands, with no form to give them meaning.
///
/// As a variant of a set, it keeps whatever no form matches, so that a tool survives a newer
/// compiler. It is also the way to change any instruction freely: see
/// [`InstructionSet::to_untyped`](crate::InstructionSet::to_untyped).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct UntypedInstruction {
    /// The first word.
    pub mnemonic: Name,
    /// The dotted words after it.
    pub modifiers: Vec<Modifier>,
    /// The operands.
    pub operands: Vec<Operand>,
    /// Where it was parsed from.
    pub span: Span,
}

impl UntypedInstruction {
    /// Makes an instruction of these parts.
    pub fn new(mnemonic: Name, modifiers: Vec<Modifier>, operands: Vec<Operand>) -> Self {
        Self { mnemonic, modifiers, operands, span: Span::default() }
    }

    pub(crate) fn print_parts(&self, out: &mut Buffer) {
        let Self { mnemonic, modifiers, operands, .. } = self;
        put!(out: mnemonic, Each("", modifiers, ""));
        put!(out: When(!operands.is_empty(), " ", &Commas(operands), ""), ";");
    }

    /// Returns a placeholder, for code that the tables make unreachable.
    pub(super) fn blank() -> Self {
        Self::new(Name::from_lexed(b"unknown"), Vec::new(), Vec::new())
    }

    /// The values inside the operands, in the order written.
    pub(crate) fn values(&self) -> impl Iterator<Item = OperandRef<'_>> {
        let mut values = Vec::new();
        for operand in &self.operands {
            match operand {
                Operand::General(operand) => values.push(OperandRef::General(operand)),
                Operand::Address(address) => values.push(OperandRef::Address(address)),
                Operand::MarkedAddress(marked) => values.push(OperandRef::Address(&marked.0)),
                Operand::List(items) => values.push(OperandRef::List(items)),
                Operand::Bracketed(parts) => {
                    values.push_each(parts.iter().map(OperandRef::General))
                }
                Operand::Pair(pair) => values.push_each(pair.iter().map(OperandRef::General)),
            }
        }
        values.into_iter()
    }

    pub(crate) fn for_each_value_mut(&mut self, visit: &mut dyn FnMut(OperandMut<'_>)) {
        for operand in &mut self.operands {
            match operand {
                Operand::General(operand) => visit(OperandMut::General(operand)),
                Operand::Address(address) => visit(OperandMut::Address(address)),
                Operand::MarkedAddress(marked) => visit(OperandMut::Address(&mut marked.0)),
                Operand::List(items) => visit(OperandMut::List(items)),
                Operand::Bracketed(parts) => {
                    parts.iter_mut().map(OperandMut::General).for_each(&mut *visit)
                }
                Operand::Pair(pair) => {
                    pair.iter_mut().map(OperandMut::General).for_each(&mut *visit)
                }
            }
        }
    }
}
