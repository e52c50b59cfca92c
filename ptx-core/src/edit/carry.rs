//! Saving and restoring the carry flag around new code that would overwrite it while it is live.

use super::editor::Editor;
use super::error::EditError;
use super::footprint::Footprint;
use super::pending::{Edit, Replaced};
use super::snippet::Snippet;
use crate::instruction::set::InstructionSet;
use crate::instruction::view::registers::Role;
use crate::instruction::view::summary::SummaryCache;
use crate::symbols::resolved::ids::RegisterId;
use crate::vocabulary::types::ScalarType;

impl<I: InstructionSet> Editor<'_, I> {
    /// Protects the flag from `edits`, which are those of one body in the order of the text.
    pub(super) fn protect_carry(
        &mut self,
        body: usize,
        edits: &mut [Edit<'_>],
        summaries: &mut SummaryCache,
    ) -> Result<(), EditError> {
        let (mut writers, mut has_reader) = (Vec::new(), false);
        for statement in self.functions[body].instructions() {
            let view = statement.instruction.view();
            if let Some(role) = summaries.get(view).carry.filter(|_| view.is_described()) {
                has_reader |= role != Role::Write;
                writers.extend((role != Role::Read).then_some(statement.span));
            }
        }
        if !has_reader {
            return Ok(());
        }
        let (liveness, replaced) = (self.resolved(body)?.graph().liveness(), Replaced::new(edits));
        let footprints = edits.iter().map(|edit| Footprint::of_snippet::<I>(&edit.code));
        let footprints = footprints.collect::<Result<Vec<_>, _>>()?;
        for (index, edit) in edits.iter_mut().enumerate() {
            let end = edit.span().end();
            // Where the flag's writer is gone or is replaced by this code, the code stands in for it.
            let writer = writers[..writers.partition_point(|span| span.end() <= end)].last();
            let is_set = writer.is_some_and(|span| {
                let replacement = replaced.covering(span.start());
                replacement.is_none_or(|other| other != index && footprints[other].writes_carry)
            });
            let next = self.anchors.statement_from(body, end);
            if footprints[index].clobbers_carry
                && is_set
                && next.is_some_and(|next| liveness.live_before(next).contains(RegisterId::CARRY))
            {
                let (saved, code) = (self.register_in(body, ScalarType::U32), &edit.code);
                let text = format_args!(
                    "\naddc.u32 {saved}, 0, 0;\n{code}\nadd.cc.u32 {saved}, {saved}, 0xffffffff;"
                );
                edit.code = Snippet::parse::<I>(&text, true)?;
            }
        }
        Ok(())
    }
}
