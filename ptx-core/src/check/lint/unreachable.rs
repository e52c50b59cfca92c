//! Code that no path from the function's entry leads to.

use ptx_grammar::collect::CollectVec;

use super::subject::Subject;
use crate::analysis::graph::ControlFlowGraph;
use crate::analysis::graph::edge::BlockId;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Spanned;

/// Returns a warning for each run of unreachable blocks, at its first instruction.
pub(super) fn find(subject: &Subject<'_>) -> Vec<Diagnostic> {
    let graph = &subject.graph;
    let pairs = graph.blocks().zip(graph.blocks().skip(1));
    let starts =
        pairs.filter(|&(before, block)| graph.is_reachable(before) && !graph.is_reachable(block));
    let warnings = starts.filter_map(|(before, first)| {
        let rest = (first.0..graph.blocks().len() as u32).map(BlockId);
        let run = rest.take_while(|&block| !graph.is_reachable(block)).collect_vec();
        if is_padding(graph, before, &run) {
            return None;
        }
        let message = match run.iter().map(|&block| graph.instructions(block).len()).sum() {
            1_usize => "this instruction can never run".to_owned(),
            count => format!("{count} instructions from here on can never run"),
        };
        let (start, cause) = (graph.instructions(first).next()?, graph.terminator(before)?);
        let warning = Diagnostic::warning(Code::UnreachableCode, start.span(), message);
        Some(warning.with_note(cause.span(), "control never goes on from here"))
    });
    warnings.collect_vec()
}

/// Returns whether the run only closes the code after a `trap` or a `.noreturn` call.
///
/// Compilers put a `ret`, an `exit`, a `trap` or a branch there, for readers that take control to go on.
fn is_padding(graph: &ControlFlowGraph, before: BlockId, run: &[BlockId]) -> bool {
    let only_leaves =
        |&block: &BlockId| graph.instructions(block).next() == graph.terminator(block);
    graph.successors(before).iter().all(|edge| edge.kind.aborts()) && run.iter().all(only_leaves)
}
