//! Changing a part of an instruction: an address, another operand or a modifier.

use std::fmt::Display;

use super::address::FOREIGN_ACCESS;
use super::anchors::{Anchor, Place};
use super::editor::Editor;
use super::error::EditError;
use crate::base::error::{Parsed, PtxParseError};
use crate::instruction::set::InstructionSet;
use crate::instruction::view::memory::MemoryAccess;
use crate::instruction::view::operand_ref::{OperandMut, OperandRef};
use crate::operand::types::{AddressOperand, Operand};
use crate::tree::statement::Statement;

impl<'a, I: InstructionSet> Editor<'a, I> {
    /// Makes `instruction` use `address` for `access`, which is one of its [addresses](crate::InstructionView::addresses).
    ///
    /// `address` is a register, a variable or a sum such as `%rd1+8`, with or without brackets. It
    /// is in the access's own state space, as [`effective_address`](Self::effective_address) is.
    /// Several changes to one instruction add up, so each address of a copy can have its own call.
    pub fn replace_address(
        &mut self,
        instruction: &impl Anchor,
        access: &MemoryAccess<'_>,
        address: impl Display,
    ) -> Result<(), EditError> {
        let place = self.places.find(instruction)?;
        let operands = place.instruction.map(|view| view.operands()).unwrap_or_default();
        let fitting = operands.iter().zip(0..);
        let fitting =
            fitting.filter(|(it, _)| (it.name, it.value) == (access.operand, access.address));
        // The operands of an unknown instruction have no names, and two of them may be equal.
        let Some((_, position)) = fitting.min_by_key(|(it, _)| !is_same(it.value, access.address))
        else {
            let is_call = place.instruction.is_some_and(|view| view.call().is_some());
            let reason = if is_call { "a call's parameter has no address" } else { FOREIGN_ACCESS };
            return Err(self.unsuitable(place.span, reason));
        };
        let text = address.to_string();
        let inside = text.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        self.set_operand(&place, position, inside.unwrap_or(&text))
    }

    /// Replaces the operand at `position` among the [operands](crate::InstructionView::operands) of `instruction`.
    ///
    /// Several changes to one instruction add up.
    pub fn replace_operand(
        &mut self,
        instruction: &impl Anchor,
        position: usize,
        operand: impl Display,
    ) -> Result<(), EditError> {
        self.set_operand(&self.places.find(instruction)?, position, &operand.to_string())
    }

    /// Replaces `instruction` by what `change` makes of a copy of it, under the same guard.
    ///
    /// Several changes to one instruction add up. A closure such as
    /// `|it| it.replace_modifier(".ca", ".cg")` changes a modifier.
    pub fn change(
        &mut self,
        instruction: &impl Anchor,
        change: impl FnOnce(&mut I) -> Result<(), PtxParseError>,
    ) -> Result<(), EditError> {
        let place = self.places.find(instruction)?;
        let mut copy = self.latest(&place)?;
        let outcome = self.document.scope.enter(|| change(&mut copy));
        outcome.map_err(|error| self.invalid_change(&place, &error))?;
        self.set_instruction(&place, &copy)
    }

    fn set_operand(
        &mut self,
        place: &Place<'a>,
        position: usize,
        text: &str,
    ) -> Result<(), EditError> {
        let (mut parts, mut passed, mut outcome) = (self.latest(place)?.to_untyped(), 0, None);
        parts.for_each_value_mut(&mut |operand| {
            if passed == position {
                outcome = Some(assign(operand, text));
            }
            passed += 1;
        });
        let missing = || self.unsuitable(place.span, "the instruction has no such operand");
        outcome.ok_or_else(missing)?.map_err(|error| self.invalid_change(place, &error))?;
        self.set_instruction(place, &parts)
    }

    /// Returns the instruction at `place`, with the changes so far.
    fn latest(&self, place: &Place<'_>) -> Result<I, EditError> {
        let text = match self.changed.get(&place.span.start()) {
            Some(&edit) => self.edits[edit].code.as_str().to_owned(),
            None => place.instruction.map(|view| view.to_string()).unwrap_or_default(),
        };
        match self.parser.statements(&text)?.statements.pop() {
            Some(Statement::Instruction(statement)) => Ok(statement.instruction),
            _ => Err(self.unsuitable(place.span, "this is no instruction")),
        }
    }

    fn set_instruction(&mut self, place: &Place<'a>, new: &dyn Display) -> Result<(), EditError> {
        let added = self.edits.len();
        self.replace_at(place, new).map_err(|error| match error {
            EditError::Parse(error) => self.invalid_change(place, &error),
            other => other,
        })?;
        let first = *self.changed.entry(place.span.start()).or_insert(added);
        if first != added {
            self.edits.swap_remove(first);
        }
        Ok(())
    }

    /// Refuses a change. The position of `error` is in text that the user never saw.
    fn invalid_change(&self, place: &Place<'_>, error: &PtxParseError) -> EditError {
        let help = error.help().map(|help| format!("; {help}")).unwrap_or_default();
        self.unsuitable(place.span, &format!("with this change, {}{help}", error.message()))
    }
}

/// Whether both refer to one operand in memory.
fn is_same(one: OperandRef<'_>, other: OperandRef<'_>) -> bool {
    match (one, other) {
        (OperandRef::Address(one), OperandRef::Address(other)) => std::ptr::eq(one, other),
        (OperandRef::General(one), OperandRef::General(other)) => std::ptr::eq(one, other),
        _ => false,
    }
}

/// Parses `text` into `operand`. An address needs no brackets, and a list of one no parentheses.
fn assign(operand: OperandMut<'_>, text: &str) -> Parsed<()> {
    match operand {
        OperandMut::General(operand) => *operand = text.parse()?,
        OperandMut::Address(address) => {
            let text = if text.contains('[') { text.to_owned() } else { format!("[{text}]") };
            *address = text.parse::<AddressOperand>()?;
        }
        OperandMut::List(items) => match text.parse()? {
            Operand::List(new) => *items = new,
            _ => *items = vec![text.parse()?],
        },
    }
    Ok(())
}
