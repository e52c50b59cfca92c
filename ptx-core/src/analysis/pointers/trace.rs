//! Following one thread from the entry, for as long as its path does not depend on the inputs.

use super::fact::Fact;
use super::reader::{Reader, Site};
use crate::analysis::graph::edge::BlockId;
use crate::symbols::resolved::ids::RegisterId;

/// How many instructions a trace may spend on repeating loops.
const MOST_REPEATS: usize = 4096;

/// Calls `visit` with each instruction that a thread of the first block surely runs, in order.
///
/// The trace ends at the first branch that depends on an input.
pub(crate) fn follow(reader: &Reader<'_>, thread: [u32; 3], visit: &mut dyn FnMut(&Site<'_, '_>)) {
    let (graph, function) = (&reader.body.graph, reader.body.function());
    let size = function.statement_count() as usize;
    let mut steps_left = size + MOST_REPEATS.min(64 * size);
    let mut facts = vec![Fact::UNKNOWN; function.registers().len()];
    let (mut next, mut results) = (Some(BlockId::ENTRY), Vec::new());
    while let Some(block) = next
        && let Some(left) = steps_left.checked_sub(graph.instructions(block).len())
    {
        steps_left = left;
        for statement in graph.instructions(block) {
            let registers = &|register: RegisterId| facts[register.index()];
            let site = Site { reader, statement, registers, thread: Some(thread) };
            let runs = site.runs();
            match runs {
                Some(false) => continue,
                Some(true) => visit(&site),
                None => {}
            }
            let is_guarded = function.guard_at(statement.index).is_some();
            for access in function.accesses_at(statement.index).filter(|access| access.is_written())
            {
                let (register, result) = (access.register(), site.result(access.register()));
                let replaces = access.replaces_value() || is_guarded && runs.is_some();
                results.push((
                    register,
                    if replaces { result } else { result.join(&facts[register.index()]) },
                ));
            }
            for (register, result) in results.drain(..) {
                facts[register.index()] = result;
            }
        }
        let mut possible = graph.successors(block).iter().filter(|edge| {
            edge.condition.is_none_or(|condition| {
                let truth = condition.predicate.and_then(|it| facts[it.index()].truth());
                truth != Some(!condition.value)
            })
        });
        next = possible.next().filter(|_| possible.next().is_none()).and_then(|edge| edge.to);
    }
}
