//! A register that is touched while asynchronous work, such as a `wgmma`, may still be using it.

use super::steps::{Step, copies_register, nearest_before, opcode};
use crate::analysis::dataflow::in_flight::{ByAge, InFlight, Queue};
use crate::analysis::dataflow::register_set::RegisterSet;
use crate::analysis::dataflow::solver::{Analysis, Solution};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Spanned;
use crate::base::suggest::quoted;
use crate::check::lint::subject::Subject;
use crate::instruction::view::queue::QueueAction;
use crate::symbols::resolved::accesses::RegisterAccess;
use crate::symbols::resolved::ids::StatementId;

/// Returns a warning for the first such instruction of each queue.
pub(in crate::check::lint) fn find(subject: &Subject<'_>) -> Vec<Diagnostic> {
    let (steps, function) = (subject.queue_steps(), subject.function());
    if steps.queues.is_empty() {
        return Vec::new();
    }
    let is_guarded = |id: StatementId| function.guard_at(id.index).is_some();
    let mut found = Vec::new();
    for solution in InFlight::new(&subject.graph).queues() {
        let queue = solution.analysis().name;
        let is_interlocked = |id| subject.instruction(id).is_some_and(|view| view.is_interlocked());
        // The analysis ignores a guarded commit or wait, but its guard may be that of the work.
        let may_share_guard = steps.work(queue).any(is_guarded)
            && steps.of(queue).any(|(id, action)| action != QueueAction::Join && is_guarded(id));
        if !may_share_guard && !steps.work(queue).any(is_interlocked) {
            found.extend(
                first_touch(subject, solution)
                    .map(|(id, access)| warning(subject, queue, id, access)),
            );
        }
    }
    found
}

fn first_touch(
    subject: &Subject<'_>,
    solution: &Solution<Queue>,
) -> Option<(StatementId, RegisterAccess)> {
    let (graph, function, queue) = (&subject.graph, subject.function(), solution.analysis());
    // Work only reads its other registers, so they may be read meanwhile.
    let mut results = RegisterSet::new();
    for id in subject.queue_steps().work(queue.name) {
        let held =
            function.register_accesses(id).filter(|it| it.is_asynchronous() && it.is_written());
        results.extend(held.map(|access| access.register()));
    }
    for block in graph.blocks().filter(|&block| graph.is_reachable(block)) {
        let mut held: ByAge = solution.at_start(block).clone();
        for id in graph.instructions(block) {
            if subject.queue_steps().at(id, queue.name) == Some(Step::Unknown) {
                // A callee may wait, and the analysis cannot tell.
                held.iter().all(RegisterSet::is_empty).then_some(())?;
            }
            let age = |access: &RegisterAccess| {
                held.iter().position(|set| set.contains(access.register()))
            };
            let mut touches = function.register_accesses(id).filter(|access| {
                !access.is_asynchronous()
                    && (access.is_written() || results.contains(access.register()))
            });
            if let Some((access, age)) = touches.find_map(|access| Some((access, age(&access)?))) {
                if !copies_register(subject, id) {
                    return Some((id, access));
                }
                for copy in
                    function.register_accesses(id).filter(|it| it.is_written() && access.is_read())
                {
                    held[age].insert(copy.register());
                    results.insert(copy.register());
                }
            }
            queue.transfer(&mut held, id);
        }
    }
    None
}

fn warning(
    subject: &Subject<'_>,
    queue: &'static str,
    id: StatementId,
    access: RegisterAccess,
) -> Diagnostic {
    let (function, register) = (subject.function(), access.register());
    let holds =
        |work: &StatementId| function.register_accesses(*work).any(|it| it.register() == register);
    let steps = subject.queue_steps();
    let work = nearest_before(id, &mut steps.work(queue).filter(holds))
        .or_else(|| nearest_before(id, &mut steps.work(queue)))
        .unwrap_or(id);
    let (name, verb) = (
        quoted(function.register_name(register)),
        if access.is_written() { "written" } else { "read" },
    );
    let message =
        format!("{name} is {verb} while a {} may still be using it", opcode(subject, work));
    Diagnostic::warning(Code::RegisterInFlight, id.span(), message)
        .with_note(work.span(), "the work starts here")
        .with_help("first commit the work, and wait for its group")
}
