//! The nesting of loops, irreducible ones included.
//!
//! This is Havlak's forest. As Ramalingam showed, it takes almost linear time if an edge is looked at
//! only once the search has gone back up to the common ancestor of its ends.

use std::fmt;

use ptx_grammar::collect::CollectVec;

use super::graph::ControlFlowGraph;
use super::graph::edge::BlockId;
use super::graph::search::{DepthFirst, NONE};
use super::grouped::Grouped;

/// The loops of a [`ControlFlowGraph`], among its reachable blocks.
///
/// An outermost loop is a largest set of blocks that can all reach each other. Its header is the
/// block of it that a depth-first search meets first, and its inner loops are those that remain
/// without the header. So two cycles through one header are one loop.
pub struct Loops {
    /// Each loop comes before those inside it.
    rows: Vec<LoopRow>,
    /// The blocks in loops, ordered so that those of each loop are together, with its header first.
    blocks: Vec<BlockId>,
    /// For each block: its position in `blocks`, and its innermost loop.
    position: Vec<u32>,
    innermost: Vec<u32>,
    latches: Grouped<BlockId>,
}

struct LoopRow {
    parent: u32,
    depth: u32,
    /// The loop's part of `blocks`.
    start: u32,
    end: u32,
    is_reducible: bool,
}

/// One loop of a function.
#[derive(Clone, Copy)]
pub struct Loop<'l> {
    loops: &'l Loops,
    index: u32,
}

impl ControlFlowGraph {
    /// Finds the function's loops, and how they nest.
    pub fn loops(&self) -> Loops {
        Loops::new(self, &Nesting::find(self))
    }
}

impl Loops {
    /// Returns all loops. Each comes before those inside it, and otherwise by the place of its header.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Loop<'_>> + ExactSizeIterator {
        (0..self.rows.len() as u32).map(|index| Loop { loops: self, index })
    }

    /// Returns the loop that has this [index](Loop::index).
    pub fn get(&self, index: usize) -> Option<Loop<'_>> {
        (index < self.rows.len()).then_some(Loop { loops: self, index: index as u32 })
    }

    /// Returns the innermost loop that `block` is in.
    pub fn innermost(&self, block: BlockId) -> Option<Loop<'_>> {
        self.get(*self.innermost.get(block.index())? as usize)
    }

    /// Returns how many loops `block` is in.
    pub fn depth(&self, block: BlockId) -> usize {
        self.innermost(block).map_or(0, Loop::depth)
    }

    fn new(graph: &ControlFlowGraph, nesting: &Nesting) -> Self {
        let (search, count) = (graph.search(), graph.block_count());
        // A tree of the blocks in loops: each hangs below its header, and outermost headers below a root.
        let in_loops = (0..count).filter_map(|block| {
            let number = search.number_of(block)? as usize;
            match nesting.header[number] {
                NONE => (!nesting.latches.get(number as u32).is_empty()).then_some((count, block)),
                header => Some((search.preorder[header as usize], block)),
            }
        });
        let members = Grouped::from_pairs(count as usize + 1, in_loops);
        let tree = DepthFirst::of_lists(count + 1, count, &members);

        let mut loops = Self {
            rows: Vec::new(),
            blocks: tree.preorder[1..].iter().map(|&block| BlockId(block)).collect_vec(),
            position: vec![NONE; count as usize],
            innermost: vec![NONE; count as usize],
            latches: Grouped::new(),
        };
        for (position, &BlockId(block)) in (0..).zip(&loops.blocks) {
            let number = search.number[block as usize];
            let above = tree.preorder[tree.parent[position as usize + 1] as usize];
            let mut innermost = loops.innermost.get(above as usize).copied().unwrap_or(NONE);
            let mut latches = nesting.latches.get(number).to_vec();
            if !latches.is_empty() {
                let depth = loops.rows.get(innermost as usize).map_or(1, |outer| outer.depth + 1);
                let end = tree.end[position as usize + 1] - 1;
                let is_reducible = !nesting.is_irreducible[number as usize];
                loops.rows.push(LoopRow {
                    parent: innermost,
                    depth,
                    start: position,
                    end,
                    is_reducible,
                });
                innermost = loops.rows.len() as u32 - 1;
                latches.dedup();
                for latch in latches {
                    loops.latches.push(BlockId(search.preorder[latch as usize]));
                }
                loops.latches.end_group();
            }
            loops.position[block as usize] = position;
            loops.innermost[block as usize] = innermost;
        }
        loops
    }
}

impl<'l> Loop<'l> {
    fn row(self) -> &'l LoopRow {
        &self.loops.rows[self.index as usize]
    }

    /// Returns the position of the loop in [`Loops::iter`].
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// Returns the block at which the loop starts. In a reducible loop it dominates all the others.
    pub fn header(self) -> BlockId {
        self.loops.blocks[self.row().start as usize]
    }

    /// Returns the blocks of the loop with the header first, those of its inner loops included.
    pub fn blocks(self) -> &'l [BlockId] {
        &self.loops.blocks[self.row().start as usize..self.row().end as usize]
    }

    /// Returns whether `block` is in the loop or in one inside it, in constant time.
    pub fn contains(self, block: BlockId) -> bool {
        let position = self.loops.position.get(block.index());
        position.is_some_and(|position| (self.row().start..self.row().end).contains(position))
    }

    /// Returns the blocks of the loop that have an edge back to its header, in the order written.
    pub fn latches(self) -> &'l [BlockId] {
        self.loops.latches.get(self.index)
    }

    /// Returns the loop that this one is directly inside.
    pub fn parent(self) -> Option<Self> {
        self.loops.get(self.row().parent as usize)
    }

    /// Returns 1 for an outermost loop, 2 for one inside that, and so on.
    pub fn depth(self) -> usize {
        self.row().depth as usize
    }

    /// Returns whether control can enter the loop only at its header.
    pub fn is_reducible(self) -> bool {
        self.row().is_reducible
    }
}

/// The loops as they are found. Each list is indexed by depth-first number, and holds such numbers.
struct Nesting {
    /// The header of the innermost loop around each block, not counting a loop that it heads.
    header: Vec<u32>,
    /// The sources of the edges back to each block.
    latches: Grouped<u32>,
    is_irreducible: Vec<bool>,
}

impl Nesting {
    fn find(graph: &ControlFlowGraph) -> Self {
        let search = graph.search();
        let count = search.preorder.len();
        let edges = graph.edges().iter();
        let edges = edges
            .filter_map(|edge| search.number_of(edge.from.0).zip(search.number_of(edge.to?.0)));
        let (back, onward): (Vec<_>, Vec<_>) =
            edges.partition(|&(from, to)| search.is_ancestor(to, from));
        let latches = Grouped::from_pairs(count, back.iter().map(|&(from, to)| (to, from)));
        let meeting = common_ancestors(search, &onward);
        let by_ancestor = Grouped::from_pairs(count, meeting.iter().copied().zip(0..));

        // The highest ancestor from which an edge enters each block, or any block of its finished loop.
        let mut entered_from = vec![NONE; count];
        for (&(_, to), &ancestor) in onward.iter().zip(&meeting) {
            entered_from[to as usize] = entered_from[to as usize].min(ancestor);
        }
        let mut nesting =
            Self { header: vec![NONE; count], latches, is_irreducible: vec![false; count] };
        let mut merged = Vec::from_iter(0..count as u32);
        // For each block or finished loop, a linked list of the edges into it that have been looked at.
        let (mut first_edge, mut next_edge) = (vec![NONE; count], vec![NONE; onward.len()]);
        let mut work = Vec::new();
        for header in (0..count as u32).rev() {
            for &edge in by_ancestor.get(header) {
                let to = outermost(&mut merged, onward[edge as usize].1);
                next_edge[edge as usize] = std::mem::replace(&mut first_edge[to as usize], edge);
            }
            work.extend(nesting.latches.get(header));
            while let Some(block) = work.pop() {
                let member = outermost(&mut merged, block) as usize;
                if member == header as usize {
                    continue;
                }
                (merged[member], nesting.header[member]) = (header, header);
                nesting.is_irreducible[header as usize] |= entered_from[member] < header;
                entered_from[header as usize] =
                    entered_from[header as usize].min(entered_from[member]);
                let mut edge = first_edge[member];
                while edge != NONE {
                    work.push(onward[edge as usize].0);
                    edge = next_edge[edge as usize];
                }
            }
        }
        nesting
    }
}

/// Returns the header of the outermost finished loop around `block`, or else the block.
fn outermost(merged: &mut [u32], mut block: u32) -> u32 {
    while merged[block as usize] != block {
        merged[block as usize] = merged[merged[block as usize] as usize];
        block = merged[block as usize];
    }
    block
}

/// Returns the nearest common ancestor of the ends of each edge, in the depth-first tree.
fn common_ancestors(search: &DepthFirst, edges: &[(u32, u32)]) -> Vec<u32> {
    let count = search.preorder.len();
    let leaving = Grouped::from_pairs(count, edges.iter().map(|&(from, _)| from).zip(0..));
    let (mut ancestors, mut path) = (vec![NONE; edges.len()], Vec::new());
    for from in 0..count as u32 {
        while path.pop_if(|&mut above| above != search.parent[from as usize]).is_some() {}
        path.push(from);
        for &edge in leaving.get(from) {
            let to = edges[edge as usize].1;
            ancestors[edge as usize] = path[path.partition_point(|&above| above <= to) - 1];
        }
    }
    ancestors
}

impl fmt::Debug for Loops {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}

impl fmt::Debug for Loop<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Loop");
        fields.field("header", &self.header()).field("depth", &self.depth()).finish_non_exhaustive()
    }
}
