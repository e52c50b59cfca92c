//! Asynchronous work on registers that lacks its fence, as a `wgmma` without `wgmma.fence` does.

use super::steps::{Step, copies_register, opcode};
use crate::analysis::dataflow::register_set::RegisterSet;
use crate::analysis::dataflow::solver::{Analysis, FlowDirection};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Spanned;
use crate::base::suggest::quoted;
use crate::check::lint::subject::Subject;
use crate::instruction::view::queue::QueueAction;
use crate::symbols::resolved::ids::{RegisterId, StatementId};
use crate::vocabulary::memory::MemorySpace;

/// Returns a warning for the first such work in each queue.
pub(in crate::check::lint) fn find(subject: &Subject<'_>) -> Vec<Diagnostic> {
    let (steps, mut found) = (subject.queue_steps(), Vec::new());
    for &queue in &steps.queues {
        let is_fenced =
            |id| subject.instruction(id).is_some_and(|view| view.register_fence().is_some());
        let work = Vec::from_iter(steps.work(queue).filter(|&id| is_fenced(id)));
        if !work.is_empty() {
            let solution = subject.graph.solve(Fencing::new(subject, queue, &work));
            found.extend(work.iter().find_map(|&id| warning(subject, id, &solution.before(id))));
        }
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
    has_committed: bool,
    written: RegisterSet,
}

struct Fencing<'s> {
    subject: &'s Subject<'s>,
    queue: &'static str,
    /// For each head.
    is_fence: Vec<bool>,
    /// For each register that the work holds, its first write in reverse postorder.
    first_writes: Vec<Option<StatementId>>,
}

impl<'s> Fencing<'s> {
    fn new(subject: &'s Subject<'s>, queue: &'static str, work: &[StatementId]) -> Self {
        let (graph, function) = (&subject.graph, subject.function());
        let accesses = work.iter().flat_map(|&id| function.register_accesses(id));
        let held = RegisterSet::from_iter(
            accesses.filter(|it| it.is_asynchronous()).map(|it| it.register()),
        );
        let mut first_writes = vec![None; function.registers().len()];
        for id in graph.reverse_postorder().flat_map(|block| graph.instructions(block)) {
            for access in function.register_accesses(id) {
                if access.is_written() && held.contains(access.register()) {
                    first_writes[access.register().index()].get_or_insert(id);
                }
            }
        }
        let is_fence = subject
            .heads()
            .iter()
            .map(|head| head.is_fence() && head.register_fence() == Some(queue));
        Self { subject, queue, is_fence: is_fence.collect(), first_writes }
    }

    /// Returns whether a compiler may have moved this write past a fence, as it does with a new value's arithmetic.
    fn may_have_sunk(&self, id: StatementId, first_write: StatementId) -> bool {
        let (subject, graph) = (self.subject, &self.subject.graph);
        let blocks = graph.block_of(first_write).zip(graph.block_of(id));
        let overwrites = first_write != id
            && blocks.is_some_and(|(first, this)| subject.dominators().dominates(first, this));
        let accesses =
            subject.instruction(id).map(|view| view.memory_accesses()).unwrap_or_default();
        !overwrites
            && accesses.iter().all(|it| matches!(it.space, MemorySpace::Param | MemorySpace::Const))
    }

    fn counts(&self, id: StatementId, register: RegisterId, has_committed: bool) -> bool {
        self.first_writes[register.index()].is_some_and(|first| {
            !copies_register(self.subject, id) && (has_committed || !self.may_have_sunk(id, first))
        })
    }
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
            Some(Step::Known(action)) => state.has_committed |= action == QueueAction::Commit,
            None => {
                for access in subject.function().register_accesses(id) {
                    if access.is_written()
                        && self.counts(id, access.register(), state.has_committed)
                    {
                        state.written.insert(access.register());
                    }
                }
            }
        }
    }
}
