//! Where the threads go that a branch splits.

use crate::analysis::graph::edge::{BlockId, Edge};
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
    /// For each block, whether it or a later one has an instruction with an effect, other than on the way to an abort.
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
        let at_or_before = |ends: Vec<BlockId>| {
            let mut blocks = subject.leading_to(ends.clone(), &|_| true);
            ends.iter().for_each(|end| blocks[end.index()] = true);
            blocks
        };
        let [may_abort, may_end] = [true, false].map(|is_abort| {
            let exits = graph.exits().filter(|edge| edge.kind.aborts() == is_abort);
            at_or_before(exits.map(|edge| edge.from).collect())
        });
        let blocks = effects.iter().filter_map(|&(id, _)| graph.block_of(id));
        let work = blocks.filter(|block| may_end[block.index()] || !may_abort[block.index()]);
        let leads_to_work = at_or_before(work.collect());
        let sides = vec![0; leads_to_work.len()];
        Self { subject, leads_to_work, sides, budget: Budget::for_size_of(graph) }
    }

    /// Returns the arms of the branch that `taken` is an edge of, unless all threads take that
    /// edge sooner or later, or the search is past the budget.
    pub fn find(&mut self, taken: &Edge, join: Option<BlockId>) -> Option<Arms> {
        self.budget.spend(1)?;
        let graph = &self.subject.graph;
        let (mut work, mut seen, mut others_can_exit) = (Vec::new(), Vec::new(), false);
        for edge in graph.successors(taken.from) {
            work.push((edge, if edge.to == taken.to { OURS } else { THEIRS }));
        }
        // If `taken` is a loop's only way on to more work, the other threads take it in a later iteration.
        let around = self.subject.loops().innermost(taken.from);
        let leaves = |edge: &Edge| {
            let ends = around.zip(edge.to);
            ends.is_some_and(|(it, to)| {
                it.contains(edge.from) && !it.contains(to) && self.leads_to_work[to.index()]
            })
        };
        let (mut steps, mut others_follow) = (0, leaves(taken));
        while let Some((edge, side)) = work.pop() {
            steps += 1;
            others_follow &= edge.to == taken.to || !leaves(edge);
            let Some(block) = edge.to.filter(|_| edge.to != join) else {
                others_can_exit |= side == THEIRS && !edge.kind.aborts();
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
        self.budget.spend(steps).filter(|()| !others_follow).map(|()| arms)
    }
}
