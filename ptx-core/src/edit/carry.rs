//! Saving and restoring the carry flag around new code that would overwrite it while it is live.

use foldhash::HashSet;
use ptx_grammar::collect::CollectVec;

use super::anchors::{Place, count_before};
use super::editor::Editor;
use super::error::EditError;
use super::footprint::Footprint;
use super::pending::{Edit, Replaced};
use crate::analysis::dataflow::solver::{Analysis, FlowDirection};
use crate::instruction::set::InstructionSet;
use crate::instruction::view::registers::Role;
use crate::instruction::view::summary::SummaryCache;
use crate::symbols::resolved::ids::{RegisterId, StatementId};
use crate::vocabulary::types::ScalarType;

/// Finds where the flag may hold what the old code, or a replacement for it, has put there.
///
/// Elsewhere there is nothing to save: new code stands in for a writer that was removed.
struct IsSet {
    /// For each statement, whether the flag is set after it, or `None` if it leaves the flag alone.
    after: Vec<Option<bool>>,
}

impl Analysis for IsSet {
    type State = bool;

    const DIRECTION: FlowDirection = FlowDirection::Forward;

    fn bottom(&self) -> bool {
        false
    }

    fn join(&self, is_set: &mut bool, other: &bool) -> bool {
        *other && !std::mem::replace(is_set, true)
    }

    fn transfer(&self, is_set: &mut bool, instruction: StatementId) {
        *is_set = self.after[instruction.index()].unwrap_or(*is_set);
    }
}

impl<I: InstructionSet> Editor<'_, I> {
    /// Protects the flag from `edits`, which are those of one body in the order of the text.
    pub(super) fn protect_carry(
        &mut self,
        body: usize,
        edits: &mut [Edit<'_>],
        summaries: &mut SummaryCache,
    ) -> Result<(), EditError> {
        let statements = self.places.statements(body);
        let mut role = |place: &Place<'_>| summaries.get(place.instruction?).carry;
        let is_described =
            |place: &Place<'_>| place.instruction.is_some_and(|it| it.is_described());
        if !statements
            .iter()
            .any(|it| role(it).is_some_and(|r| r != Role::Write) && is_described(it))
        {
            return Ok(());
        }
        let footprints = edits.iter().map(|edit| Footprint::of(&self.parser, &edit.code));
        let mut footprints = footprints.collect::<Result<Vec<_>, _>>()?;
        let (replaced, mut after) = (Replaced::new(edits), vec![None; statements.len()]);
        let mut replaces_writer = Vec::new();
        for (place, after) in statements.iter().zip(&mut after) {
            if role(place).is_some_and(|role| role != Role::Read) {
                let edit = replaced.covering(place.span);
                let is_set = edit.is_none_or(|edit| footprints[edit].writes_carry);
                *after = (is_set || place.guard.is_none()).then_some(is_set);
                replaces_writer.extend(edit);
            }
        }
        replaces_writer.into_iter().for_each(|edit| footprints[edit].writes_carry = false);

        let function = self.resolved(body)?.clone();
        let (graph, ids) = (function.graph(), function.statement_ids().collect_vec());
        let (liveness, is_set) = (graph.liveness(), graph.solve(IsSet { after }));
        let is_live = |id: &StatementId| liveness.live_before(*id).contains(RegisterId::CARRY);
        let live_labels = function.labels().filter(|label| is_live(&label.statement()));
        let live_labels = HashSet::from_iter(live_labels.filter_map(|it| function.label_name(it)));
        for (edit, code) in edits.iter_mut().zip(footprints).filter(|(_, it)| it.writes_carry) {
            let [start, end] = [edit.span().start(), edit.span().end()];
            let [before, next] =
                [start, end].map(|at| count_before(self.places.statements(body), at));
            if !ids[..before].last().is_some_and(|&previous| is_set.after(previous)) {
                continue;
            }
            if code.names.iter().any(|name| live_labels.contains(name)) {
                let reason =
                    "the new code overwrites the carry flag, and branches to code that needs it";
                return Err(self.unsuitable(edit.span(), reason));
            }
            if ids.get(next).is_some_and(is_live) {
                let (saved, code) = (self.register_in(body, ScalarType::U32), &edit.code);
                let text = format_args!(
                    "\naddc.u32 {saved}, 0, 0;\n{code}\nadd.cc.u32 {saved}, {saved}, 0xffffffff;"
                );
                edit.code = self.parser.snippet(&text, true)?;
            }
        }
        Ok(())
    }
}
