//! Making new code run only where a guard holds.

use std::fmt::Display;

use super::anchors::Anchored;
use super::call_sequences::accessed_parameter;
use super::editor::Editor;
use super::error::EditError;
use super::snippet::Snippet;
use crate::instruction::set::InstructionSet;
use crate::instruction::view::InstructionView;
use crate::tree::statement::{Guard, Statement};

impl<I: InstructionSet> Editor<'_, I> {
    /// Parses `code` for `place`, and makes it run only where `guard` holds, if there is one.
    pub(super) fn guarded(
        &mut self,
        place: &Anchored<'_>,
        guard: Option<&Guard>,
        code: &dyn Display,
    ) -> Result<Snippet, EditError> {
        let Some(guard) = guard else {
            return Ok(Snippet::parse::<I>(code, place.is_statement)?);
        };
        let (mut code, block) = Snippet::with_statements::<I>(code)?;
        match &block.statements[..] {
            [Statement::Instruction(only)]
                if only.guard.as_ref().is_none_or(|own| own == guard) =>
            {
                if self.accesses_call_parameter(place, only.instruction.view()) {
                    let reason =
                        "an access to a call's parameter takes no guard; insert it without one";
                    return Err(self.unsuitable(place, reason));
                }
                if only.guard.is_none() {
                    code.add_guard(guard, only.span.start());
                }
                Ok(code)
            }
            _ if code.is_blank() => Ok(code),
            _ => {
                let opposite = Guard { negated: !guard.negated, ..guard.clone() };
                let skip = self.fresh_label();
                // The set may lack `bra`, so this too is parsed.
                Ok(Snippet::parse::<I>(
                    &format_args!("\n{opposite} bra {skip};\n{code}\n{skip}:"),
                    true,
                )?)
            }
        }
    }

    fn accesses_call_parameter(&mut self, place: &Anchored<'_>, view: InstructionView<'_>) -> bool {
        // Before parameter lists, a kernel declared its own parameters in its body.
        self.document.module.header.has_parameter_lists()
            && place
                .body
                .zip(accessed_parameter(view))
                .is_some_and(|(body, (name, _))| self.locals(body).call_parameters.contains(name))
    }
}
