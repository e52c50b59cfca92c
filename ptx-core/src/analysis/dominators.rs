//! Dominators and post-dominators, by the algorithm of Lengauer and Tarjan.
//!
//! The iterative algorithm that `petgraph` has takes quadratic time on a long run of branches to one
//! label, which is what a kernel's bounds checks look like.

use std::fmt;

use ptx_grammar::collect::CollectVec;

use super::graph::ControlFlowGraph;
use super::graph::edge::{BlockId, Edge};
use super::graph::search::{DepthFirst, NONE};
use super::grouped::Grouped;

/// The dominator tree or the post-dominator tree of a [`ControlFlowGraph`].
///
/// In the first, `a` dominates `b` if every path from the entry to `b` passes `a`. In the second,
/// it does if every path from `b` out of the function passes `a`. A block with no such path, being
/// unreachable or in an endless loop, is not in the tree.
pub struct Dominators {
    block_count: u32,
    /// The immediate dominator of each node. The node after the blocks is the outside of the function.
    immediate: Vec<u32>,
    children: Grouped<u32>,
    tree: DepthFirst,
}

impl ControlFlowGraph {
    /// Computes which blocks control must pass on its way from the entry to each block.
    pub fn dominators(&self) -> Dominators {
        let predecessors = |block| self.entering(block).map(|edge| edge.from.0);
        Dominators::new(self.block_count(), self.search(), predecessors)
    }

    /// Computes which blocks control must pass on its way from each block out of the function.
    ///
    /// Every [exit](Self::exits) counts as a way out, a `trap` included.
    pub fn post_dominators(&self) -> Dominators {
        let outside = self.block_count();
        let reversed = |edge: &Edge| (edge.to.map_or(outside, |to| to.0), edge.from.0);
        Dominators::of_arcs(outside, outside, &self.edges().iter().map(reversed).collect_vec())
    }
}

impl Dominators {
    /// Returns the dominators of a graph of `block_count` nodes and one more, given each arc's two ends.
    pub(super) fn of_arcs(block_count: u32, root: u32, arcs: &[(u32, u32)]) -> Self {
        let count = block_count as usize + 1;
        let reversed = arcs.iter().map(|&(from, to)| (to, from)).collect_vec();
        let [successors, predecessors] =
            [arcs, &reversed].map(|pairs| Grouped::from_pairs(count, pairs.iter().copied()));
        let search = DepthFirst::of_lists(block_count + 1, root, &successors);
        Self::new(block_count, &search, |node| predecessors.get(node).iter().copied())
    }

    fn new<P: Iterator<Item = u32>>(
        block_count: u32,
        search: &DepthFirst,
        predecessors: impl Fn(u32) -> P,
    ) -> Self {
        let mut immediate = vec![NONE; search.number.len()];
        for (&node, dominator) in
            search.preorder.iter().zip(immediate_numbers(search, predecessors)).skip(1)
        {
            immediate[node as usize] = search.preorder[dominator as usize];
        }
        let pairs = immediate.iter().copied().zip(0..).filter(|&(parent, _)| parent != NONE);
        let children = Grouped::from_pairs(immediate.len(), pairs);
        let tree = DepthFirst::of_lists(immediate.len() as u32, search.preorder[0], &children);
        Self { block_count, immediate, children, tree }
    }

    /// Returns the numbers, in a preorder of the tree, of a node in it and of all below that node.
    pub(super) fn subtree(&self, node: u32) -> std::ops::Range<u32> {
        let number = self.tree.number[node as usize];
        number..self.tree.end[number as usize]
    }

    /// Returns whether `block` is in the tree.
    pub fn contains(&self, block: BlockId) -> bool {
        self.dominates(block, block)
    }

    /// Returns whether `dominator` dominates `block`, in constant time. A block dominates itself.
    pub fn dominates(&self, dominator: BlockId, block: BlockId) -> bool {
        let numbers = self.tree.number_of(dominator.0).zip(self.tree.number_of(block.0));
        numbers.is_some_and(|(above, below)| self.tree.is_ancestor(above, below))
    }

    /// Returns the nearest other block that dominates `block`, if one does.
    pub fn immediate(&self, block: BlockId) -> Option<BlockId> {
        let node = *self.immediate.get(block.index())?;
        (node < self.block_count).then_some(BlockId(node))
    }

    /// Returns the blocks whose immediate dominator is `block`, in the order written.
    pub fn children(&self, block: BlockId) -> impl ExactSizeIterator<Item = BlockId> {
        self.children.get(block.0).iter().map(|&child| BlockId(child))
    }
}

/// Returns, by depth-first number, the number of each node's immediate dominator.
fn immediate_numbers<P: Iterator<Item = u32>>(
    search: &DepthFirst,
    predecessors: impl Fn(u32) -> P,
) -> Vec<u32> {
    let count = search.preorder.len();
    let mut forest = Forest::new(count);
    let mut dominator = vec![0; count];
    // For each node, a linked list of the nodes whose semidominator it is.
    let (mut first_waiting, mut next_waiting) = (vec![NONE; count], vec![NONE; count]);
    for node in (1..count).rev() {
        for from in predecessors(search.preorder[node]).filter_map(|from| search.number_of(from)) {
            let lowest = forest.lowest_above(from);
            forest.semi[node] = forest.semi[node].min(forest.semi[lowest as usize]);
        }
        let (semi, parent) = (forest.semi[node] as usize, search.parent[node]);
        next_waiting[node] = std::mem::replace(&mut first_waiting[semi], node as u32);
        forest.ancestor[node] = parent;
        let mut waiting = std::mem::replace(&mut first_waiting[parent as usize], NONE);
        while waiting != NONE {
            let lowest = forest.lowest_above(waiting);
            let is_bypassed = forest.semi[lowest as usize] < forest.semi[waiting as usize];
            dominator[waiting as usize] = if is_bypassed { lowest } else { parent };
            waiting = next_waiting[waiting as usize];
        }
    }
    for node in 1..count {
        if dominator[node] != forest.semi[node] {
            dominator[node] = dominator[dominator[node] as usize];
        }
    }
    dominator
}

/// The part of the depth-first tree that has been processed, with compressed paths.
struct Forest {
    /// The semidominator of each node.
    semi: Vec<u32>,
    ancestor: Vec<u32>,
    /// The node with the lowest semidominator between each node and its `ancestor`.
    lowest: Vec<u32>,
    path: Vec<usize>,
}

impl Forest {
    fn new(count: usize) -> Self {
        let numbers = Vec::from_iter(0..count as u32);
        Self {
            semi: numbers.clone(),
            ancestor: vec![NONE; count],
            lowest: numbers,
            path: Vec::new(),
        }
    }

    /// Returns the node with the lowest semidominator on the path from `start` up to, but without, its root.
    fn lowest_above(&mut self, start: u32) -> u32 {
        let mut node = start as usize;
        while self.ancestor.get(self.ancestor[node] as usize).is_some_and(|&above| above != NONE) {
            self.path.push(node);
            node = self.ancestor[node] as usize;
        }
        while let Some(node) = self.path.pop() {
            let above = self.ancestor[node] as usize;
            if self.semi[self.lowest[above] as usize] < self.semi[self.lowest[node] as usize] {
                self.lowest[node] = self.lowest[above];
            }
            self.ancestor[node] = self.ancestor[above];
        }
        self.lowest[start as usize]
    }
}

impl fmt::Debug for Dominators {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let blocks = (0..self.block_count).map(BlockId);
        formatter.debug_map().entries(blocks.map(|block| (block, self.immediate(block)))).finish()
    }
}
