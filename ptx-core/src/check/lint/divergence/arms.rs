//! Where the threads go that a branch splits.

use crate::analysis::graph::edge::{BlockId, Edge, EdgeKind};
use crate::analysis::ssa::Budget;
use crate::check::lint::subject::Subject;
use crate::instruction::view::control::Flow;

/// The blocks between a branch and its join, by the threads that can come to them.
pub(super) struct Arms {
    /// The blocks that only the threads which take some edge can come to, in the order written.
    pub ours: Vec<BlockId>,
    /// The blocks that only the other threads can come to.
    pub theirs: Vec<BlockId>,
    /// Whether the two meet again with work left to do.
    pub rejoin: bool,
    /// Whether the other threads can end without aborting the kernel.
    pub others_can_exit: bool,
}

/// Finds the arms of a function's branches.
pub(super) struct ArmFinder<'s> {
    subject: &'s Subject<'s>,
    /// For each block, whether it or a later one has an instruction with an effect.
    leads_to_work: Vec<bool>,
    /// For each block, a bit for each side that the current search has come to it from.
    sides: Vec<u8>,
    budget: Budget,
}

const OURS: u8 = 1;
const THEIRS: u8 = 2;

impl<'s> ArmFinder<'s> {
    pub fn new(subject: &'s Subject<'s>) -> Self {
        let graph = &subject.graph;
        let effects = subject
            .select(&|view| !view.is_pure() && matches!(view.flow(), Flow::Next | Flow::Call));
        let mut work = Vec::from_iter(effects.iter().filter_map(|&(id, _)| graph.block_of(id)));
        let mut leads_to_work = vec![false; graph.blocks().len()];
        while let Some(block) = work.pop() {
            if !std::mem::replace(&mut leads_to_work[block.index()], true) {
                work.extend(graph.predecessors(block).map(|edge| edge.from));
            }
        }
        let sides = vec![0; leads_to_work.len()];
        Self { subject, leads_to_work, sides, budget: Budget::for_size_of(graph) }
    }

    /// Returns the arms of the branch that `taken` is an edge of, unless the search is past the budget.
    pub fn find(&mut self, taken: &Edge, join: Option<BlockId>) -> Option<Arms> {
        self.budget.spend(1)?;
        let graph = &self.subject.graph;
        let (mut work, mut seen, mut others_can_exit) = (Vec::new(), Vec::new(), false);
        for edge in graph.successors(taken.from) {
            work.push((edge, if edge.to == taken.to { OURS } else { THEIRS }));
        }
        let mut steps = 0;
        while let Some((edge, side)) = work.pop() {
            steps += 1;
            let Some(block) = edge.to.filter(|_| edge.to != join) else {
                others_can_exit |=
                    side == THEIRS && !matches!(edge.kind, EdgeKind::Trap | EdgeKind::NoReturn);
                continue;
            };
            let sides = &mut self.sides[block.index()];
            if *sides == 0 {
                seen.push(block);
            }
            // Past the branch itself lies the next iteration, in which the threads may go other ways.
            if std::mem::replace(sides, *sides | side) & side == 0 && block != taken.from {
                work.extend(graph.successors(block).iter().map(|edge| (edge, side)));
            }
        }
        let rejoin = join.is_some_and(|join| self.leads_to_work[join.index()]);
        let mut arms = Arms { ours: Vec::new(), theirs: Vec::new(), rejoin, others_can_exit };
        seen.sort_unstable();
        for block in seen {
            match std::mem::take(&mut self.sides[block.index()]) {
                OURS => arms.ours.push(block),
                THEIRS => arms.theirs.push(block),
                _ => arms.rejoin |= self.leads_to_work[block.index()],
            }
        }
        self.budget.spend(steps).map(|()| arms)
    }
}
