//! Which branches decide whether each block runs.
//!
//! A nest of `n` loops has about `n * n / 2` dependences, so they are not stored. An edge controls
//! a path in the post-dominator tree, and a query finds the paths that pass through a block.

use std::fmt;

use ptx_grammar::collect::{CollectVec, PushEach};

use super::dominators::Dominators;
use super::graph::ControlFlowGraph;
use super::graph::edge::{BlockId, Edge};
use super::graph::search::NONE;
use super::grouped::Grouped;

/// The control dependences among the reachable blocks of a [`ControlFlowGraph`].
///
/// A block depends on an edge if control must come to the block once it takes the edge, but could
/// have avoided it by another edge of the same branch. An endless loop counts as one that may end.
pub struct ControlDependence {
    graph: ControlFlowGraph,
    post_dominators: Dominators,
    /// The positions in the graph of the edges of branches, by the number of their target in the tree.
    by_target: Grouped<u32>,
    /// A segment tree of minima over `by_target`. A leaf has the preorder number of the
    /// post-dominator at which its edge's path stops.
    stops: Vec<u32>,
}

impl ControlFlowGraph {
    /// Computes which branches decide whether each block runs.
    pub fn control_dependence(&self) -> ControlDependence {
        let post_dominators = post_dominators_with_endless_loops(self);
        let number = |block: BlockId| post_dominators.subtree(block.0).start;
        let mut pairs = Vec::new();
        for block in self.blocks().filter(|&block| is_branch(self, block)) {
            for (edge, position) in self.successors(block).iter().zip(self.edge_positions(block)) {
                pairs.extend(edge.to.map(|to| (number(to), position)));
            }
        }
        let by_target = Grouped::from_pairs(self.blocks().len() + 1, pairs.iter().copied());
        let leaves = pairs.len().next_power_of_two();
        let mut stops = vec![NONE; 2 * leaves];
        for (leaf, &position) in stops[leaves..].iter_mut().zip(by_target.all()) {
            *leaf =
                post_dominators.immediate(self.edges()[position as usize].from).map_or(0, number);
        }
        for node in (1..leaves).rev() {
            stops[node] = stops[2 * node].min(stops[2 * node + 1]);
        }
        ControlDependence { graph: self.clone(), post_dominators, by_target, stops }
    }
}

impl ControlDependence {
    /// Returns the edges that `block` directly depends on, in the order of the graph's edges.
    ///
    /// With none, every thread that enters the function comes to the block.
    pub fn controlling(&self, block: BlockId) -> Vec<Edge> {
        if !self.graph.is_reachable(block) {
            return Vec::new();
        }
        // The paths through the block are those that start at or below it, and stop above it.
        let below = self.post_dominators.subtree(block.0);
        let wanted =
            self.by_target.range(below.start).start..self.by_target.range(below.end - 1).end;
        let (mut found, mut work) = (Vec::new(), vec![(1, 0, self.stops.len() as u32 / 2)]);
        while let Some((node, start, end)) = work.pop() {
            if self.stops[node] >= below.start || end <= wanted.start || wanted.end <= start {
                continue;
            }
            match start.midpoint(end) {
                middle if middle == start => found.push(self.by_target.all()[start as usize]),
                middle => work.extend([(2 * node, start, middle), (2 * node + 1, middle, end)]),
            }
        }
        found.sort_unstable();
        found.iter().map(|&position| self.graph.edges()[position as usize]).collect_vec()
    }

    /// Returns the blocks that directly depend on `edge`, in the order in which control comes to them.
    pub fn controlled(&self, edge: &Edge) -> impl Iterator<Item = BlockId> + use<'_> {
        let join = self.join(edge.from);
        let first = edge.to.filter(|_| is_branch(&self.graph, edge.from));
        std::iter::successors(first, |&block| self.join(block))
            .take_while(move |&block| Some(block) != join)
    }

    /// Returns the first block that all paths from `block` reach, or `None` if they exit before they meet.
    pub fn join(&self, block: BlockId) -> Option<BlockId> {
        self.post_dominators.immediate(block)
    }
}

fn is_branch(graph: &ControlFlowGraph, block: BlockId) -> bool {
    graph.is_reachable(block) && graph.successors(block).len() > 1
}

/// Returns the post-dominators of the graph with a way out added at the bottom of each endless loop.
fn post_dominators_with_endless_loops(graph: &ControlFlowGraph) -> Dominators {
    let outside = graph.block_count();
    let mut arcs = Vec::new();
    for edge in graph.edges() {
        arcs.push((edge.to.map_or(outside, |to| to.0), edge.from.0));
    }
    let mut has_way_out = vec![false; outside as usize + 1];
    let mut work = Vec::new();
    for start in std::iter::once(outside).chain(graph.search().postorder.iter().copied()) {
        if start != outside && !has_way_out[start as usize] {
            arcs.push((outside, start));
        }
        work.push(start);
        while let Some(node) = work.pop() {
            if !std::mem::replace(&mut has_way_out[node as usize], true) {
                work.push_each(graph.entering(node).map(|edge| edge.from.0));
            }
        }
    }
    Dominators::of_arcs(outside, outside, &arcs)
}

impl fmt::Debug for ControlDependence {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = self.graph.blocks().map(|block| (block, self.controlling(block)));
        formatter.debug_map().entries(entries).finish()
    }
}
