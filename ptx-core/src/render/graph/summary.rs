//! A block in a few short rows, for the picture of a large function.

use std::cmp::Reverse;

use crate::instruction::view::control::{Convergence, Flow};
use crate::instruction::view::parts::InstructionView;
use crate::vocabulary::memory::MemorySpace;

/// The most kinds of instruction that a block names.
const MOST_KINDS: usize = 5;

/// Returns the kinds of instruction that touch memory, call or involve other threads, such as `4 ld.global`.
///
/// The commonest comes first, and a last row counts those that are left out.
pub(super) fn notable(instructions: &[InstructionView<'_>]) -> Vec<String> {
    let mut kinds: Vec<(String, usize)> = Vec::new();
    let mut left_out = 0;
    for kind in instructions.iter().filter_map(|&view| kind_of(view)) {
        // The bound keeps the search short in a block of many unknown instructions.
        match kinds.iter().position(|(known, _)| *known == kind) {
            Some(position) => kinds[position].1 += 1,
            None if kinds.len() < 8 * MOST_KINDS => kinds.push((kind, 1)),
            None => left_out += 1,
        }
    }
    let mut rows = Vec::new();
    // A sort would compile to far more code than this search of a short list.
    while let Some(commonest) = (0..kinds.len()).min_by_key(|&position| Reverse(kinds[position].1))
    {
        match kinds.remove(commonest) {
            (_, count) if rows.len() == MOST_KINDS => left_out += count,
            (kind, count) => rows.push(format!("{count} {kind}")),
        }
    }
    rows.extend((left_out > 0).then(|| format!("{left_out} more")));
    rows
}

fn kind_of(view: InstructionView<'_>) -> Option<String> {
    let space = view
        .modifiers()
        .find(|word| [".global", ".shared", ".local"].iter().any(|it| word.starts_with(it)));
    let loads = || view.memory_accesses().iter().any(|access| access.space != MemorySpace::Param);
    let is_notable = matches!(view.flow(), Flow::Next | Flow::Call | Flow::Unknown)
        && (!view.is_pure() || view.convergence() != Convergence::Independent || loads());
    is_notable.then(|| view.opcode() + space.unwrap_or_default())
}
