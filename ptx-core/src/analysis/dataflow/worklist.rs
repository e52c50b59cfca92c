//! The order in which the solver visits blocks.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::analysis::graph::edge::BlockId;
use crate::analysis::graph::search::NONE;

/// The blocks that have yet to be visited, in sweeps over a fixed order.
///
/// A block that is added behind the current one waits for the next sweep. Going back at once would
/// walk an outer loop again for every change in an inner one.
pub(super) struct Worklist {
    order: Vec<BlockId>,
    /// The position of each block in `order`.
    rank: Vec<u32>,
    /// By rank.
    is_waiting: Vec<bool>,
    /// The rank after that of the block being visited.
    cursor: u32,
    /// The first sweep takes every block, and needs no queue.
    is_first_sweep: bool,
    this_sweep: BinaryHeap<Reverse<u32>>,
    next_sweep: Vec<Reverse<u32>>,
}

impl Worklist {
    /// Starts with all blocks of `order` waiting. The rest of the `count` blocks are never visited.
    pub fn new(order: Vec<BlockId>, count: usize) -> Self {
        let mut rank = vec![NONE; count];
        order.iter().zip(0..).for_each(|(block, position)| rank[block.index()] = position);
        let is_waiting = vec![true; order.len()];
        let (this_sweep, next_sweep) = Default::default();
        Self { order, rank, is_waiting, cursor: 0, is_first_sweep: true, this_sweep, next_sweep }
    }

    pub fn push(&mut self, block: BlockId) {
        let rank = self.rank[block.index()];
        let Some(is_waiting @ false) = self.is_waiting.get_mut(rank as usize) else { return };
        *is_waiting = true;
        if rank < self.cursor {
            self.next_sweep.push(Reverse(rank));
        } else {
            self.this_sweep.push(Reverse(rank));
        }
    }

    pub fn pop(&mut self) -> Option<BlockId> {
        self.is_first_sweep &= (self.cursor as usize) < self.order.len();
        let rank = if self.is_first_sweep {
            self.cursor
        } else {
            if self.this_sweep.is_empty() {
                self.this_sweep.extend(self.next_sweep.drain(..));
            }
            self.this_sweep.pop()?.0
        };
        self.cursor = rank + 1;
        self.is_waiting[rank as usize] = false;
        Some(self.order[rank as usize])
    }
}
