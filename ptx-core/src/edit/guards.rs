//! The edits that keep or drop the guard of an instruction.

use std::fmt::Display;

use super::anchors::{Anchor, Place};
use super::call_sequences::accessed_parameter;
use super::editor::Editor;
use super::error::EditError;
use super::footprint::Footprint;
use super::pending::Edit;
use super::snippet::Snippet;
use super::splice::Kind;
use crate::instruction::set::InstructionSet;
use crate::instruction::view::parts::InstructionView;
use crate::tree::statement::{Guard, Statement};

impl<'a, I: InstructionSet> Editor<'a, I> {
    /// Inserts `code` directly before `instruction`, to run only where the instruction's guard holds.
    ///
    /// One unguarded instruction is given the guard, and other code is branched around. Code under
    /// the opposite guard would never run, and is refused.
    pub fn insert_guarded_before(
        &mut self,
        instruction: &impl Anchor,
        code: impl Display,
    ) -> Result<(), EditError> {
        let place = self.places.find(instruction)?;
        let code = self.under_old_guard(&place, &code, "insert_before")?;
        self.edits.push(Edit::at(&place, Kind::Before, code));
        Ok(())
    }

    /// Puts `code` in place of `anchor`, under its guard. Labels before it and comments after it stay.
    ///
    /// The guard keeps its meaning, as in [`insert_guarded_before`](Self::insert_guarded_before), so
    /// code with another guard runs only where both hold. To change or drop the guard, use
    /// [`replace_statement`](Self::replace_statement).
    pub fn replace(&mut self, anchor: &impl Anchor, code: impl Display) -> Result<(), EditError> {
        self.replace_at(&self.places.find(anchor)?, &code)
    }

    pub(super) fn replace_at(
        &mut self,
        place: &Place<'a>,
        code: &dyn Display,
    ) -> Result<(), EditError> {
        let code = self.under_old_guard(place, code, "replace_statement")?;
        let kind = if place.guard.is_some() { Kind::Guarded } else { Kind::Replacement };
        self.put_instead(place, kind, code)
    }

    /// Puts `code` in place of `anchor`, guard and all. Labels before it and comments after it stay.
    pub fn replace_statement(
        &mut self,
        anchor: &impl Anchor,
        code: impl Display,
    ) -> Result<(), EditError> {
        let place = self.places.find(anchor)?;
        self.put_instead(
            &place,
            Kind::Replacement,
            self.parser.snippet(&code, place.index.is_some())?,
        )
    }

    fn put_instead(
        &mut self,
        place: &Place<'a>,
        kind: Kind,
        code: Snippet,
    ) -> Result<(), EditError> {
        let mut is_same = false;
        if let Some(old) = place.instruction
            && let [Statement::Instruction(new)] =
                &self.parser.statements(code.as_str())?.statements[..]
        {
            is_same = new.instruction.view().is_same_as(old);
        }
        self.edits.push(Edit { is_same, ..Edit::at(place, kind, code) });
        Ok(())
    }

    /// Puts `code` under the guard of `place`. If it could never run there, the refusal suggests `other`.
    fn under_old_guard(
        &mut self,
        place: &Place<'_>,
        code: &dyn Display,
        other: &str,
    ) -> Result<Snippet, EditError> {
        let code = self.parser.snippet(code, place.index.is_some())?;
        let Some(guard) = place.guard else { return Ok(code) };
        let opposite = Some(opposite(guard));
        let is_opposite = |it: &_| matches!(it, Statement::Instruction(it) if it.guard == opposite);
        if code.as_str().contains('@')
            && self.parser.statements(code.as_str())?.flattened().any(is_opposite)
        {
            let Footprint { names, written, .. } = Footprint::of(&self.parser, &code)?;
            if names.contains(&guard.predicate) && !written.contains(&guard.predicate) {
                let reason = format!(
                    "the new code stays under `{guard}`, so what has the opposite guard would never run; use `{other}`"
                );
                return Err(self.unsuitable(place.span, &reason));
            }
        }
        self.guarded(place, guard, code)
    }

    /// Makes `code`, which is to stand at `place`, run only where `guard` holds.
    pub(super) fn guarded(
        &mut self,
        place: &Place<'_>,
        guard: &Guard,
        mut code: Snippet,
    ) -> Result<Snippet, EditError> {
        match &self.parser.statements(code.as_str())?.statements[..] {
            [Statement::Instruction(only)]
                if only.guard.as_ref().is_none_or(|own| own == guard) =>
            {
                if self.accesses_call_parameter(place, only.instruction.view()) {
                    let reason =
                        "an access to a call's parameter takes no guard; insert it without one";
                    return Err(self.unsuitable(place.span, reason));
                }
                if only.guard.is_none() {
                    code.add_guard(guard, only.span.start());
                }
                Ok(code)
            }
            _ if code.is_blank() => Ok(code),
            _ => {
                let (opposite, skip) = (opposite(guard), self.fresh_label());
                // The set may lack `bra`, so this too is parsed.
                let text = format_args!("\n{opposite} bra {skip};\n{code}\n{skip}:");
                Ok(self.parser.snippet(&text, true)?)
            }
        }
    }

    fn accesses_call_parameter(&mut self, place: &Place<'_>, view: InstructionView<'_>) -> bool {
        // Before parameter lists, a kernel declared its own parameters in its body.
        self.document.module.header.has_parameter_lists()
            && place
                .body
                .zip(accessed_parameter(view))
                .is_some_and(|(body, (name, _))| self.locals(body).call_parameters.contains(name))
    }
}

fn opposite(guard: &Guard) -> Guard {
    Guard { negated: !guard.negated, ..guard.clone() }
}
