//! The trait through which shared code reads any form's struct, and equality, hashing and `Debug` on top of it.

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};

use ptx_grammar::packed::Packed;

use super::table::{Codes, Form, OperandKind, OperandSlot};
use super::untyped::UntypedInstruction;
use super::view::operand_ref::{OperandMut, OperandRef};
use crate::base::span::Span;
use crate::operand::types::GeneralOperand;

/// A form's struct, or an unknown instruction.
pub trait DynInstruction: Any + Send + Sync {
    fn identify(&self) -> Identity;
    /// The operand in a slot, unless it is absent or has no field of its own.
    fn operand(&self, slot: usize) -> Option<OperandRef<'_>>;
}

/// Mutable access to the operands. It is a separate trait, so that only programs that edit compile it.
pub trait DynInstructionMut: DynInstruction {
    fn operand_mut(&mut self, slot: usize) -> Option<OperandMut<'_>>;
}

/// An instruction's form, modifiers and span.
#[derive(Clone, Copy)]
pub struct Identity {
    pub form: Option<&'static Form>,
    pub codes: Codes,
    pub span: Span,
}

/// Returns the identity of an instruction of the form at `index`.
///
/// `spellings` has the index of each slot's spelling, or 255 for an empty slot. Adding the 1 that
/// makes them codes here saves an overflow check in each form.
#[inline]
pub fn identity(forms: &Packed<Form>, index: usize, spellings: &[u8], span: Span) -> Identity {
    let mut codes = Codes::default();
    for (code, spelling) in codes.0.iter_mut().zip(spellings) {
        *code = spelling.wrapping_add(1);
    }
    Identity { form: Some(&forms.get()[index]), codes, span }
}

impl dyn DynInstruction {
    #[inline]
    pub fn form(&self) -> Option<&'static Form> {
        self.identify().form
    }

    #[inline]
    pub fn codes(&self) -> Codes {
        self.identify().codes
    }

    pub(crate) fn as_unknown(&self) -> Option<&UntypedInstruction> {
        (self as &dyn Any).downcast_ref()
    }

    /// Returns the operand in the slot at `index`, whether it is a field or is fixed by the form.
    #[inline]
    pub(crate) fn value(&self, form: &Form, index: usize) -> Option<OperandRef<'_>> {
        let slot = form.operands.get(index)?;
        match slot.kind {
            OperandKind::Sink => Some(OperandRef::General(&GeneralOperand::Sink)),
            OperandKind::Number => self.number(form, slot).map(OperandRef::Number),
            _ => self.operand(index),
        }
    }

    #[inline(never)]
    fn number(&self, form: &Form, slot: &OperandSlot) -> Option<i64> {
        let modifier = usize::from(slot.modifier?);
        form.modifiers.get(modifier)?.spelling(*self.codes().0.get(modifier)?).parse().ok()
    }
}

fn operands(node: &dyn DynInstruction) -> impl Iterator<Item = Option<OperandRef<'_>>> {
    (0..node.form().map_or(0, |form| form.operands.len())).map(|slot| node.operand(slot))
}

pub(crate) fn equal_nodes(left: &dyn DynInstruction, right: &dyn DynInstruction) -> bool {
    left.form().map(std::ptr::from_ref) == right.form().map(std::ptr::from_ref)
        && left.codes() == right.codes()
        && operands(left).eq(operands(right))
}

pub(super) fn hash_node(node: &dyn DynInstruction, mut state: &mut dyn Hasher) {
    node.codes().hash(&mut state);
    operands(node).for_each(|operand| operand.hash(&mut state));
}

pub(crate) fn debug_node(
    node: &dyn DynInstruction,
    formatter: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let Some(form) = node.form() else {
        return write!(formatter, "{:?}", node.as_unknown());
    };
    let mut fields = formatter.debug_struct(form.name);
    for (slot, code) in form.modifiers.iter().zip(node.codes().0) {
        if code != 0 && !slot.field.is_empty() {
            fields.field(slot.field, &slot.spelling(code));
        }
    }
    for (slot, operand) in form.operands.iter().zip(operands(node)) {
        if let Some(operand) = operand {
            fields.field(slot.field, &format_args!("{operand}"));
        }
    }
    fields.finish()
}

impl DynInstruction for UntypedInstruction {
    fn identify(&self) -> Identity {
        Identity { form: None, codes: Codes::default(), span: self.span }
    }

    fn operand(&self, _: usize) -> Option<OperandRef<'_>> {
        None
    }
}

impl DynInstructionMut for UntypedInstruction {
    fn operand_mut(&mut self, _: usize) -> Option<OperandMut<'_>> {
        None
    }
}
