//! How a divergent branch makes later blocks and values divergent.
//!
//! Threads are compared within one iteration of each loop. So each edge back to a header is led to
//! a node of its own, the loop's *repeat*, from which control goes on to the loop's exits. The graph
//! then has no cycle, and these hold in it:
//!
//! - A node's *choice* is the edge by which control enters it. Threads make the same choice if they
//!   agree on every branch between the node's immediate dominator and the node.
//! - A node that post-dominates its immediate dominator is reached by the same threads. Any other is
//!   *optional*, and reaching it is only as uniform as its choice.
//! - Threads leave a loop in the same iteration if they agree on getting from its header to its repeat.

use crate::analysis::dominators::Dominators;
use crate::analysis::graph::ControlFlowGraph;
use crate::analysis::graph::edge::BlockId;
use crate::analysis::graph::search::NONE;
use crate::analysis::grouped::Grouped;
use crate::analysis::loops::{Loop, Loops};
use crate::analysis::ssa::{Budget, Origin, Ssa, Value};
use crate::symbols::resolved::ids::StatementId;

/// Something on which threads may agree. The numbers are those of nodes, statements or values.
#[derive(Clone, Copy)]
pub(super) enum Fact {
    /// By which edge control leaves a block. For a repeat, in which iteration it leaves the loop.
    Decision(u32),
    /// By which edge control enters a node.
    Choice(u32),
    /// Whether control comes to a node within one iteration of the loops around it.
    Visit(u32),
    /// Whether control comes to a node, and in which iterations.
    Reaching(u32),
    /// Which iteration of a finished loop wrote the values that a statement reads.
    Operands(u32),
    /// Which write a merge gets its value from.
    Merge(Value),
}

/// The facts of a function. A fact's dependents are at most as uniform as it is.
pub(super) struct Facts {
    pub numbering: Numbering,
    pub dependents: Grouped<u32>,
}

/// Gives each [`Fact`] a number.
#[derive(Clone, Copy)]
pub(super) struct Numbering {
    nodes: u32,
    statements: u32,
    values: u32,
}

impl Numbering {
    pub fn count(self) -> usize {
        (4 * self.nodes + self.statements + self.values) as usize
    }

    pub fn of(self, fact: Fact) -> u32 {
        match fact {
            Fact::Decision(node) => node,
            Fact::Choice(node) => self.nodes + node,
            Fact::Visit(node) => 2 * self.nodes + node,
            Fact::Reaching(node) => 3 * self.nodes + node,
            Fact::Operands(statement) => 4 * self.nodes + statement,
            Fact::Merge(value) => 4 * self.nodes + self.statements + value.0,
        }
    }

    /// Returns the fact that has a number, if it is about a statement or a value.
    pub fn about_data(self, number: u32) -> Option<Fact> {
        let statement = number.checked_sub(4 * self.nodes)?;
        let value = statement.checked_sub(self.statements);
        Some(value.map_or(Fact::Operands(statement), |value| Fact::Merge(Value(value))))
    }
}

impl Facts {
    pub fn new(graph: &ControlFlowGraph, loops: &Loops, ssa: &Ssa) -> Self {
        let outside = graph.block_count() + loops.iter().len() as u32;
        let statements = graph.function().statement_count();
        let numbering = Numbering { nodes: outside + 1, statements, values: ssa.count() as u32 };
        let budget = Budget::for_size_of(graph);
        let mut linker =
            Linker { graph, loops, ssa, numbering, outside, budget, links: Vec::new() };
        if loops.iter().any(|each| !each.is_reducible()) || linker.link_exactly().is_none() {
            linker.link_coarsely();
        }
        let dependents = Grouped::from_pairs(numbering.count(), linker.links.iter().copied());
        Self { numbering, dependents }
    }
}

/// The nodes are the blocks, then the repeat of each loop, and last the outside of the function.
struct Linker<'a> {
    graph: &'a ControlFlowGraph,
    loops: &'a Loops,
    ssa: &'a Ssa,
    numbering: Numbering,
    outside: u32,
    budget: Budget,
    links: Vec<(u32, u32)>,
}

impl<'a> Linker<'a> {
    fn link(&mut self, cause: Fact, effect: Fact) {
        self.links.push((self.numbering.of(cause), self.numbering.of(effect)));
    }

    fn repeat(&self, of: Loop<'_>) -> u32 {
        self.graph.block_count() + of.index() as u32
    }

    /// Returns the loops around `from` that `to` is outside of, from the innermost.
    fn loops_left(
        &self,
        from: BlockId,
        to: Option<BlockId>,
    ) -> impl Iterator<Item = Loop<'a>> + use<'a> {
        std::iter::successors(self.loops.innermost(from), |inner| inner.parent())
            .take_while(move |around| to.is_none_or(|to| !around.contains(to)))
    }

    /// Links the facts of a function whose loops are reducible. Returns `None` past the budget.
    fn link_exactly(&mut self) -> Option<()> {
        let arcs = self.acyclic_arcs()?;
        let reversed = Vec::from_iter(arcs.iter().map(|&(from, to)| (to, from)));
        let dominators = Dominators::of_arcs(self.outside, BlockId::ENTRY.0, &arcs);
        let post_dominators = Dominators::of_arcs(self.outside, self.outside, &reversed);
        let above = |node| dominators.immediate(BlockId(node)).map(|above| above.0);
        let is_optional = |node| {
            above(node).is_some_and(|it| !post_dominators.dominates(BlockId(node), BlockId(it)))
        };
        let predecessors = Grouped::from_pairs(self.outside as usize + 1, reversed.iter().copied());
        let mut last_seen = vec![NONE; self.outside as usize];
        for node in 0..self.outside {
            let Some(dominator) = above(node) else { continue };
            for &from in predecessors.get(node) {
                self.link(Fact::Decision(from), Fact::Choice(node));
                let mut between = from;
                while between != dominator
                    && std::mem::replace(&mut last_seen[between as usize], node) != node
                {
                    self.budget.spend(1)?;
                    if is_optional(between) {
                        self.link(Fact::Choice(between), Fact::Choice(node));
                    }
                    between = above(between)?;
                }
            }
            self.link(Fact::Visit(dominator), Fact::Visit(node));
            self.link(Fact::Visit(node), Fact::Reaching(node));
            if is_optional(node) {
                self.link(Fact::Choice(node), Fact::Visit(node));
            }
        }
        for each in self.loops.iter() {
            let (repeat, mut between) = (self.repeat(each), self.repeat(each));
            while between != each.header().0 {
                self.budget.spend(1)?;
                if is_optional(between) {
                    self.link(Fact::Choice(between), Fact::Decision(repeat));
                }
                between = above(between)?;
            }
            self.link(Fact::Decision(repeat), Fact::Reaching(repeat));
            if let Some(outer) = each.parent() {
                self.link(Fact::Reaching(self.repeat(outer)), Fact::Reaching(repeat));
            }
        }
        for block in self.graph.reverse_postorder() {
            if let Some(around) = self.loops.innermost(block) {
                self.link(Fact::Reaching(self.repeat(around)), Fact::Reaching(block.0));
            }
            for statement in self.graph.instructions(block) {
                for value in operands(self.ssa, statement) {
                    self.link_loops_left(value, block, Fact::Operands(statement.index))?;
                }
            }
        }
        (0..self.numbering.values).try_for_each(|value| self.link_merge(Value(value)))
    }

    fn acyclic_arcs(&mut self) -> Option<Vec<(u32, u32)>> {
        let (mut arcs, mut has_exit) = (Vec::new(), vec![false; self.loops.iter().len()]);
        for edge in self.graph.edges().iter().filter(|edge| self.graph.is_reachable(edge.from)) {
            let to = edge.to.map_or(self.outside, |to| match self.loops.innermost(to) {
                Some(around) if around.header() == to && around.contains(edge.from) => {
                    self.repeat(around)
                }
                _ => to.0,
            });
            arcs.push((edge.from.0, to));
            for left in self.loops_left(edge.from, edge.to) {
                self.budget.spend(1)?;
                arcs.push((self.repeat(left), to));
                has_exit[left.index()] = true;
            }
        }
        for endless in self.loops.iter().filter(|each| !has_exit[each.index()]) {
            arcs.push((self.repeat(endless), self.outside));
        }
        Some(arcs)
    }

    fn link_merge(&mut self, merge: Value) -> Option<()> {
        let Origin::Merge(block) = self.ssa.origin(merge) else { return Some(()) };
        let repeat = self.loops.innermost(block).map_or(block.0, |around| self.repeat(around));
        for (back_edges, node) in [(false, block.0), (true, repeat)] {
            let mut inputs = self.ssa.inputs_along(merge, back_edges);
            if inputs.next().is_some_and(|first| inputs.any(|other| other != first)) {
                self.link(Fact::Choice(node), Fact::Merge(merge));
            }
        }
        let ssa = self.ssa;
        ssa.inputs(merge)
            .try_for_each(|input| self.link_loops_left(input, block, Fact::Merge(merge)))
    }

    /// A value that is used after its loop is the one from the thread's last iteration.
    fn link_loops_left(&mut self, value: Value, used_in: BlockId, effect: Fact) -> Option<()> {
        let Some(home) = self.ssa.block_of(value, self.graph) else { return Some(()) };
        for left in self.loops_left(home, Some(used_in)) {
            self.budget.spend(1)?;
            self.link(Fact::Decision(self.repeat(left)), effect);
        }
        Some(())
    }

    /// Makes all that crosses blocks depend on every branch, which is sound for any graph.
    fn link_coarsely(&mut self) {
        let every_branch = Fact::Decision(self.outside);
        self.links.clear();
        for block in self.graph.reverse_postorder() {
            self.link(Fact::Decision(block.0), every_branch);
            if block != BlockId::ENTRY || self.loops.depth(block) > 0 {
                self.link(every_branch, Fact::Reaching(block.0));
            }
            for statement in self.graph.instructions(block) {
                let is_local = |value| self.ssa.block_of(value, self.graph) == Some(block);
                if !operands(self.ssa, statement).all(is_local) {
                    self.link(every_branch, Fact::Operands(statement.index));
                }
            }
        }
        for value in (0..self.numbering.values).map(Value) {
            if let Origin::Merge(_) = self.ssa.origin(value) {
                self.link(every_branch, Fact::Merge(value));
            }
        }
    }
}

/// Returns the values that an instruction reads or may keep.
fn operands(ssa: &Ssa, statement: StatementId) -> impl Iterator<Item = Value> {
    let kept = ssa.writes(statement).filter_map(|value| ssa.kept_by(value));
    ssa.reads(statement).iter().map(|read| read.1).chain(kept)
}
