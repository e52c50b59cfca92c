//! A wait for groups that comes before the work has been committed to one.

use super::steps::{Step, Steps, nearest_before, opcode};
use crate::analysis::dataflow::solver::{Analysis, FlowDirection};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Spanned;
use crate::check::lint::subject::Subject;
use crate::instruction::view::queue::QueueAction;
use crate::symbols::resolved::ids::StatementId;

/// Returns a warning for the first such wait on each queue.
pub(in crate::check::lint) fn find(subject: &Subject<'_>) -> Vec<Diagnostic> {
    let (steps, mut found) = (subject.queue_steps(), Vec::new());
    for &queue in &steps.queues {
        let solution = subject.graph.solve(Contents { steps, queue });
        // A path with all its work committed may be the only one that the conditions allow.
        let is_empty = |&(id, action): &(StatementId, QueueAction)| {
            matches!(action, QueueAction::WaitGroups { .. })
                && solution.before(id) & (ONLY_LOOSE | ONLY_GROUPS) == ONLY_LOOSE
        };
        if let Some((wait, _)) = steps.of(queue).find(is_empty)
            && let Some(work) = nearest_before(wait, &mut steps.work(queue))
        {
            let message = format!(
                "this {} waits for nothing: no work has been committed",
                opcode(subject, wait)
            );
            let warning = Diagnostic::warning(Code::EmptyWait, wait.span(), message);
            found.push(
                warning
                    .with_note(work.span(), "this work is in no group yet")
                    .with_help("commit the work before the wait"),
            );
        }
    }
    found
}

// A state has a bit for each thing that the queue may hold. Work is *loose* until it is committed.
const NOTHING: u8 = 1;
const ONLY_LOOSE: u8 = 2;
const ONLY_GROUPS: u8 = 4;
const BOTH: u8 = 8;

/// What a queue may hold at each point.
struct Contents<'a> {
    steps: &'a Steps,
    queue: &'static str,
}

impl Analysis for Contents<'_> {
    type State = u8;

    const DIRECTION: FlowDirection = FlowDirection::Forward;

    fn bottom(&self) -> u8 {
        0
    }

    fn boundary(&self) -> u8 {
        NOTHING
    }

    fn join(&self, state: &mut u8, other: &u8) -> bool {
        std::mem::replace(state, *state | other) != *state
    }

    /// Every guard is taken to hold, since those of a commit and its work mostly go together.
    fn transfer(&self, state: &mut u8, instruction: StatementId) {
        let Some(step) = self.steps.at(instruction, self.queue) else { return };
        let from = |cases: u8, to: u8| if *state & cases != 0 { to } else { 0 };
        let (loose, groups) = (ONLY_LOOSE | BOTH, ONLY_GROUPS | BOTH);
        *state = match step {
            Step::Known(QueueAction::Join) => from(!groups, ONLY_LOOSE) | from(groups, BOTH),
            Step::Known(QueueAction::Wait) => from(!0, NOTHING),
            Step::Known(QueueAction::WaitGroups { pending: 0, only_reads: false }) => {
                from(loose, ONLY_LOOSE) | from(!loose, NOTHING)
            }
            Step::Known(QueueAction::WaitGroups { .. }) => *state,
            _ => from(!0, ONLY_GROUPS),
        };
    }
}
