//! Asynchronous work that no path waits for.

use std::borrow::Cow;

use super::steps::{Step, Steps, opcode};
use crate::analysis::dataflow::solver::{Analysis, FlowDirection};
use crate::analysis::graph::edge::Edge;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Spanned;
use crate::check::lint::subject::Subject;
use crate::instruction::view::queue::QueueAction;
use crate::symbols::resolved::ids::StatementId;

/// A wait that leaves more groups pending counts as leaving this many, which bounds the solver's passes.
const MOST_PENDING: u32 = 15;

/// The state where no wait lies ahead.
const NEVER: u32 = u32::MAX;

/// Returns a warning for the first such work in each queue.
pub(in crate::check::lint) fn find(subject: &Subject<'_>) -> Vec<Diagnostic> {
    let (steps, mut found) = (subject.queue_steps(), Vec::new());
    for &queue in &steps.queues {
        let solution = subject.graph.solve(CommitsLacking {
            steps,
            queue,
            is_kernel: subject.function().is_kernel(),
        });
        // A hint, such as a change of a cache's priorities, has no result to wait for.
        let needs_wait = |id| {
            subject
                .instruction(id)
                .is_some_and(|view| !view.is_interlocked() && !view.memory_accesses().is_empty())
        };
        let Some(work) = steps.work(queue).find(|&id| solution.after(id) > 0 && needs_wait(id))
        else {
            continue;
        };
        let message = format!("nothing waits for this {}, on any path", opcode(subject, work));
        let help = match solution.after(work) {
            NEVER => "wait for it before its result is used, and before the thread ends",
            _ => {
                "it is not committed before the later waits, or is among the groups that they leave pending"
            }
        };
        found.push(Diagnostic::warning(Code::UnawaitedWork, work.span(), message).with_help(help));
    }
    found
}

/// For work that starts at each point, the fewest commits that some path lacks for a wait to cover it.
struct CommitsLacking<'a> {
    steps: &'a Steps,
    queue: &'static str,
    is_kernel: bool,
}

impl Analysis for CommitsLacking<'_> {
    type State = u32;

    const DIRECTION: FlowDirection = FlowDirection::Backward;

    fn bottom(&self) -> u32 {
        NEVER
    }

    fn join(&self, lacking: &mut u32, other: &u32) -> bool {
        std::mem::replace(lacking, *other.min(lacking)) > *other
    }

    fn transfer(&self, lacking: &mut u32, instruction: StatementId) {
        *lacking = match self.steps.at(instruction, self.queue) {
            None | Some(Step::Known(QueueAction::Join)) => *lacking,
            Some(Step::Known(QueueAction::Commit)) if *lacking == NEVER => NEVER,
            Some(Step::Known(QueueAction::Commit)) => lacking.saturating_sub(1),
            Some(Step::Known(QueueAction::WaitGroups { pending, .. })) => {
                (pending.min(MOST_PENDING) + 1).min(*lacking)
            }
            Some(_) => 0,
        };
    }

    fn transfer_edge<'s>(&self, lacking: &'s u32, edge: &Edge) -> Cow<'s, u32> {
        // The caller of a device function may wait.
        if edge.returns() && !self.is_kernel { Cow::Owned(0) } else { Cow::Borrowed(lacking) }
    }
}
