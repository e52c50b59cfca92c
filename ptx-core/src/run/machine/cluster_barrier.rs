//! The barrier of a cluster, at which threads arrive and then wait.

use super::cluster::{Block, Cluster, WARPS};
use super::warp::Warp;
use crate::base::diagnostic::Code;
use crate::run::error::{Halt, Outcome};
use crate::run::row::{Mask, first};
use crate::run::sanitize::clock::Knowledge;
use crate::vocabulary::memory::MemoryOrdering;

/// A block's part in the barrier of its cluster.
#[derive(Default, Hash)]
pub(crate) struct ClusterArrivals {
    /// For each warp, the lanes that have arrived in the current phase.
    arrived: [Mask; WARPS],
    /// For each warp, the lanes whose phase is complete, but that have not waited for it yet.
    released: [Mask; WARPS],
    /// What the arrivals of this phase pass on, and those of all complete phases.
    gathered: Message,
    completed: Message,
}

/// What threads pass on to the barrier, for the sanitizer.
#[derive(Clone, Default, Hash)]
struct Message {
    released: Knowledge,
    /// What they knew, even if they arrived with `.relaxed`.
    known: Knowledge,
}

impl Message {
    fn join(&mut self, other: &Self) {
        self.released.join(&other.released);
        self.known.join(&other.known);
    }
}

impl Cluster {
    /// Completes the phase if all threads have arrived or exited.
    pub(super) fn settle_barrier(&mut self) {
        let blocks = &mut self.blocks;
        let is_here = |block: &Block| {
            block
                .alive
                .iter()
                .zip(block.in_cluster.arrived)
                .all(|(alive, arrived)| alive & !arrived == 0)
        };
        if blocks.iter().all(|it| it.in_cluster.arrived == [0; WARPS])
            || !blocks.iter().all(is_here)
        {
            return;
        }
        let mut message = Message::default();
        blocks.iter().for_each(|block| message.join(&block.in_cluster.gathered));
        for part in blocks.iter_mut().map(|block| &mut block.in_cluster) {
            (part.released, part.completed) = (std::mem::take(&mut part.arrived), message.clone());
        }
    }
}

impl Warp<'_> {
    /// Lets the lanes arrive at the barrier of their cluster.
    pub fn arrive_in_cluster(&mut self, ordering: MemoryOrdering) -> Outcome {
        let (lanes, warp) = (self.lanes, self.index());
        let message =
            Message { released: self.arrival_message(lanes, ordering), known: self.known() };
        let part = &mut self.block_mut().in_cluster;
        let again = (part.arrived[warp] | part.released[warp]) & lanes;
        if again != 0 {
            let message =
                "a thread arrives at the barrier of its cluster twice, with no wait between";
            return Err(Halt::fault(Code::InvalidBarrier, first(again), message));
        }
        part.arrived[warp] |= lanes;
        part.gathered.join(&message);
        self.cluster.settle_barrier();
        Ok(())
    }

    /// Waits until all threads of the cluster have arrived at its barrier.
    pub fn wait_in_cluster(&mut self, ordering: MemoryOrdering) -> Outcome {
        let (lanes, warp) = (self.lanes, self.index());
        if lanes & !self.block().in_cluster.released[warp] != 0 {
            return Err(Halt::Wait);
        }
        self.block_mut().in_cluster.released[warp] &= !lanes;
        let Message { released, known } = &self.block().in_cluster.completed;
        self.receive(lanes, released, ordering);
        self.note_unreleased(known);
        Ok(())
    }
}
