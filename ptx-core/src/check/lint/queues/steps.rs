//! The instructions of a function that bear on its queues.

use crate::analysis::body::Body;
use crate::instruction::view::control::Flow;
use crate::instruction::view::queue::{QueueAction, QueueUse};
use crate::symbols::resolved::ids::StatementId;

/// What an instruction does to one queue.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    Known(QueueAction),
    /// Anything, as a call or an instruction that the tables do not describe may.
    Unknown,
}

/// The reachable instructions that use a queue or may, in the order written.
pub(in crate::check::lint) struct Steps {
    steps: Vec<(StatementId, Option<QueueUse>)>,
    /// The queues that some work joins.
    pub(super) queues: Vec<&'static str>,
}

impl Steps {
    pub fn new(body: &Body<'_>) -> Self {
        let (mut steps, mut queues) = (Vec::new(), Vec::new());
        if body.heads().iter().any(|head| head.queue().is_some()) {
            for (id, view) in body
                .select(&|it| it.queue().is_some() || it.flow() == Flow::Call || !it.is_described())
            {
                let used = view.queue();
                if let Some(QueueUse { queue, action: QueueAction::Join }) = used
                    && !queues.contains(&queue)
                {
                    queues.push(queue);
                }
                steps.push((id, used));
            }
        }
        Self { steps, queues }
    }

    pub(super) fn at(&self, id: StatementId, queue: &str) -> Option<Step> {
        let position = self.steps.binary_search_by_key(&id.index, |step| step.0.index).ok()?;
        match self.steps[position].1 {
            Some(used) => (used.queue == queue).then_some(Step::Known(used.action)),
            None => Some(Step::Unknown),
        }
    }

    /// Returns the instructions that surely use `queue`.
    pub(super) fn of(
        &self,
        queue: &'static str,
    ) -> impl Iterator<Item = (StatementId, QueueAction)> {
        self.steps
            .iter()
            .filter_map(move |&(id, used)| Some((id, used.filter(|it| it.queue == queue)?.action)))
    }

    /// Returns the work that joins `queue`.
    pub(super) fn work(&self, queue: &'static str) -> impl Iterator<Item = StatementId> {
        self.of(queue).filter(|step| step.1 == QueueAction::Join).map(|step| step.0)
    }
}

/// Returns the instruction of `candidates` that is written last before `place`, or else the last of all.
///
/// A note points at it. In compiler output that is the one which reaches `place`, around a loop if need be.
pub(super) fn nearest_before(
    place: StatementId,
    candidates: &mut dyn Iterator<Item = StatementId>,
) -> Option<StatementId> {
    candidates.max_by_key(|&candidate| (candidate < place, candidate))
}

/// Returns an instruction's opcode in backquotes.
pub(super) fn opcode(body: &Body<'_>, id: StatementId) -> String {
    format!("`{}`", body.instruction(id).map(|view| view.opcode()).unwrap_or_default())
}

/// Returns whether an instruction only copies registers.
///
/// Compilers copy the registers of asynchronous work at will, since `ptxas` gives a value and its copies one register.
pub(super) fn copies_register(body: &Body<'_>, id: StatementId) -> bool {
    let guards = usize::from(body.function().guard_at(id.index).is_some());
    body.function().register_accesses(id).skip(guards).any(|access| access.is_read())
        && body.instruction(id).is_some_and(|view| view.is_move())
}
