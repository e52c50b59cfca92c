//! Asynchronous work on registers that lacks its fence, as a `wgmma` without `wgmma.fence` does.

use super::steps::{Step, opcode};
use crate::analysis::dataflow::register_set::RegisterSet;
use crate::analysis::dataflow::solver::{Analysis, FlowDirection};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Spanned;
use crate::base::suggest::quoted;
use crate::check::lint::subject::Subject;
use crate::instruction::view::queue::QueueAction;
use crate::symbols::resolved::ids::StatementId;

/// Returns a warning for the first such work in each queue.
pub(in crate::check::lint) fn find(subject: &Subject<'_>) -> Vec<Diagnostic> {
    let (steps, graph, function) = (subject.queue_steps(), &subject.graph, subject.function());
    let mut found = Vec::new();
    for &queue in &steps.queues {
        let is_fenced =
            |id| subject.instruction(id).is_some_and(|view| view.register_fence().is_some());
        let work = Vec::from_iter(steps.work(queue).filter(|&id| is_fenced(id)));
        if work.is_empty() {
            continue;
        }
        let is_fence = subject
            .heads()
            .iter()
            .map(|head| head.is_fence() && head.register_fence() == Some(queue));
        let held = work
            .iter()
            .flat_map(|&id| function.register_accesses(id))
            .filter(|it| it.is_asynchronous());
        let held = held.map(|access| access.register()).collect();
        let solution = graph.solve(Fencing { subject, queue, is_fence: is_fence.collect(), held });
        found.extend(work.iter().find_map(|&id| warning(subject, id, &solution.before(id))));
    }
    found
}

fn warning(subject: &Subject<'_>, work: StatementId, state: &Unfenced) -> Option<Diagnostic> {
    let function = subject.function();
    let mut held = function.register_accesses(work).filter(|access| access.is_asynchronous());
    let message = match held.find(|access| state.written.contains(access.register())) {
        _ if state.has_no_fence => format!("no fence comes before this {}", opcode(subject, work)),
        Some(access) => {
            let name = quoted(function.register_name(access.register()));
            format!(
                "{name} is written before this {}, with no fence between",
                opcode(subject, work)
            )
        }
        None => return None,
    };
    let fence = subject.instruction(work)?.mnemonic();
    let help = format!("put a `{fence}` fence after the last write of its registers");
    Some(Diagnostic::warning(Code::MissingRegisterFence, work.span(), message).with_help(help))
}

/// What may have happened since the last fence.
#[derive(Clone, Default)]
struct Unfenced {
    has_no_fence: bool,
    /// Whether the work after the fence has been committed. Compilers move arithmetic past a fence,
    /// so a write counts only once the work that the fence was meant for is under way.
    has_committed: bool,
    written: RegisterSet,
}

struct Fencing<'s> {
    subject: &'s Subject<'s>,
    queue: &'static str,
    /// For each head.
    is_fence: Vec<bool>,
    /// The registers that any of the work holds.
    held: RegisterSet,
}

impl Analysis for Fencing<'_> {
    type State = Unfenced;

    const DIRECTION: FlowDirection = FlowDirection::Forward;

    fn bottom(&self) -> Unfenced {
        Unfenced::default()
    }

    fn boundary(&self) -> Unfenced {
        // The caller of a device function may have made the fence.
        Unfenced { has_no_fence: self.subject.function().is_kernel(), ..self.bottom() }
    }

    fn join(&self, state: &mut Unfenced, other: &Unfenced) -> bool {
        let before = (state.has_no_fence, state.has_committed);
        state.has_no_fence |= other.has_no_fence;
        state.has_committed |= other.has_committed;
        state.written.union_with(&other.written)
            || before != (state.has_no_fence, state.has_committed)
    }

    fn transfer(&self, state: &mut Unfenced, id: StatementId) {
        let subject = self.subject;
        match subject.queue_steps().at(id, self.queue) {
            _ if subject.head_of(id).is_some_and(|head| self.is_fence[head]) => {
                *state = self.bottom()
            }
            Some(Step::Unknown) => *state = self.bottom(),
            Some(Step::Known(QueueAction::Commit)) => state.has_committed = true,
            None if state.has_committed => {
                let accesses = subject.function().register_accesses(id);
                let mut written = accesses
                    .clone()
                    .filter(|it| it.is_written() && self.held.contains(it.register()))
                    .peekable();
                let is_copy = || {
                    accesses.clone().any(|it| it.is_read())
                        && subject.instruction(id).is_some_and(|view| view.is_move())
                };
                if written.peek().is_some() && !is_copy() {
                    state.written.extend(written.map(|access| access.register()));
                }
            }
            _ => {}
        }
    }
}
