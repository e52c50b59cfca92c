//! The sixteen named barriers of a block.

use super::cluster::WARPS;
use super::warp::Warp;
use crate::base::diagnostic::Code;
use crate::run::error::{Halt, Outcome};
use crate::run::memory::access::WARPGROUP;
use crate::run::row::{LANES, Mask, each, first, lanes_where};
use crate::run::sanitize::clock::Knowledge;
use crate::vocabulary::memory::MemoryOrdering;

const BARRIERS: usize = 16;

/// How lanes arrive at a barrier.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    /// The number of the barrier.
    pub barrier: u64,
    /// How many threads complete it, or `None` for all of the block.
    pub threads: Option<u64>,
    /// Whether the lanes wait for other warps, and not just for their own.
    pub waits: bool,
    /// The lanes whose predicate is true, for a reduction.
    pub ayes: Mask,
}

/// The predicates of the threads at a barrier that reduces them.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Votes {
    /// How many had a true predicate.
    pub ayes: u32,
    /// How many took part.
    pub threads: u32,
}

/// A barrier at which some threads have arrived.
#[derive(Default, Hash)]
struct Barrier {
    number: usize,
    expected_warps: Option<u32>,
    /// For each warp, the lanes that are here before the rest of their warp.
    gathering: [Mask; WARPS],
    /// The warps that have arrived whole, and how many arrivals that makes.
    arrived: u32,
    arrivals: u32,
    /// The warps that wait for the barrier to complete.
    waiting: u32,
    votes: Votes,
    message: Message,
}

/// What a barrier passes on for the sanitizer: what its threads released, and the time of the last arrival.
#[derive(Clone, Default)]
struct Message {
    released: Knowledge,
    time: u32,
}

/// It changes nothing that threads do, so it is no part of a spinning cluster's state.
impl std::hash::Hash for Message {
    fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
}

#[derive(Default, Hash)]
pub(crate) struct Barriers {
    open: Vec<Barrier>,
    /// For each warp, the lanes that may not go on yet.
    held: [Mask; WARPS],
    /// For each warp, the result of the last barrier that it waited at.
    results: [(Votes, Message); WARPS],
}

impl Barriers {
    pub fn holds(&self, warp: usize, lanes: Mask) -> bool {
        self.held[warp] & lanes != 0
    }

    /// Describes the barrier that holds a warp, if one does, for the report of a deadlock.
    pub fn describe(&self, warp: usize, alive: &[Mask; WARPS]) -> Option<String> {
        let barrier =
            self.open.iter().find(|it| it.waiting >> warp & 1 != 0 || it.gathering[warp] != 0)?;
        let expected =
            barrier.expected_warps.unwrap_or(lanes_where(|warp| alive[warp] != 0).count_ones());
        let name = if barrier.number < BARRIERS {
            format!("barrier {}", barrier.number)
        } else {
            "their warpgroup's commit".into()
        };
        Some(format!("{name}, which {} of {expected} warps have reached", barrier.arrivals))
    }
}

impl Warp<'_> {
    /// Lets the lanes arrive at a barrier of their block. [`Warp::pass_barrier`] must follow.
    pub fn arrive(&mut self, arrival: Arrival) -> Outcome {
        let lanes = self.lanes;
        let refuse =
            |message: String| Err(Halt::fault(Code::InvalidBarrier, first(lanes), message));
        if arrival.barrier >= BARRIERS as u64 {
            return refuse(format!("a block has no barrier {}", arrival.barrier));
        }
        // A count of zero stands for the whole block.
        let threads = arrival.threads.filter(|&threads| threads > 0);
        if let Some(threads) =
            threads.filter(|it| !it.is_multiple_of(LANES as u64) || *it > (LANES * WARPS) as u64)
        {
            return refuse(format!(
                "a barrier's count is a multiple of 32 up to 1024, not {threads}"
            ));
        }
        // What the whole block did is added in one piece when the barrier completes.
        let message = match threads {
            None => self.known(),
            Some(_) => self.arrival_message(lanes, MemoryOrdering::Release),
        };
        self.join_barrier(Arrival { threads, ..arrival }, Message { released: message, time: 0 })
    }

    /// Lets a warp arrive at the runner's own barrier for its warpgroup, which orders no access.
    pub(crate) fn arrive_with_warpgroup(&mut self) -> Outcome {
        let barrier = (BARRIERS + self.index() / usize::from(WARPGROUP)) as u64;
        let arrival = Arrival {
            barrier,
            threads: Some(u64::from(WARPGROUP) * LANES as u64),
            waits: true,
            ayes: 0,
        };
        self.join_barrier(arrival, Message { released: Knowledge::default(), time: self.tick() })
    }

    /// Waits for the rest of the warpgroup, and returns the sanitizer's time when its last warp arrived.
    pub(crate) fn pass_warpgroup(&mut self) -> Outcome<u32> {
        self.pass_barrier().map(|_| self.block().barriers.results[self.index()].1.time)
    }

    fn join_barrier(&mut self, arrival: Arrival, message: Message) -> Outcome {
        let (lanes, warp, number, threads) =
            (self.lanes, self.index(), arrival.barrier as usize, arrival.threads);
        let barriers = &mut self.block_mut().barriers;
        let index = barriers.open.iter().position(|it| it.number == number).unwrap_or_else(|| {
            barriers.open.push(Barrier { number, ..Barrier::default() });
            barriers.open.len() - 1
        });
        let barrier = &mut barriers.open[index];
        let expected = threads.map(|threads| threads as u32 / LANES as u32);
        if let Some((earlier, now)) = barrier.expected_warps.zip(expected).filter(|(a, b)| a != b) {
            let [earlier, now] = [earlier, now].map(|warps| warps as usize * LANES);
            let message =
                format!("barrier {number} is to wait for {now} threads, but others said {earlier}");
            return Err(Halt::fault(Code::InvalidBarrier, first(lanes), message));
        }
        barrier.expected_warps = barrier.expected_warps.or(expected);
        barrier.gathering[warp] |= lanes;
        barrier.waiting |= u32::from(arrival.waits) << warp;
        barrier.votes.ayes += (arrival.ayes & lanes).count_ones();
        barrier.votes.threads += lanes.count_ones();
        barrier.message.released.join(&message.released);
        barrier.message.time = message.time;
        barriers.held[warp] |= lanes;
        self.settle_barriers();
        Ok(())
    }

    /// Waits until the barrier at which the lanes arrived lets them go, and returns its votes.
    pub fn pass_barrier(&mut self) -> Outcome<Votes> {
        let barriers = &self.block().barriers;
        if barriers.holds(self.index(), self.lanes) {
            return Err(Halt::Wait);
        }
        let (votes, message) = &barriers.results[self.index()];
        self.receive(self.lanes, &message.released, MemoryOrdering::Acquire);
        Ok(*votes)
    }

    /// Completes the barriers that only waited for lanes of this warp, which have arrived or exited.
    pub(super) fn settle_barriers(&mut self) {
        if self.block().barriers.open.is_empty() {
            return;
        }
        let (warp, alive) = (self.index(), self.block().alive);
        let mut open = std::mem::take(&mut self.block_mut().barriers.open);
        open.retain_mut(|barrier| {
            if barrier.gathering[warp] == alive[warp] && alive[warp] != 0 {
                barrier.gathering[warp] = 0;
                barrier.arrived |= 1 << warp;
                barrier.arrivals += 1;
                if barrier.waiting >> warp & 1 == 0 {
                    let Barriers { held, results, .. } = &mut self.block_mut().barriers;
                    (held[warp], results[warp]) = Default::default();
                }
            }
            let is_complete = match barrier.expected_warps {
                Some(warps) => barrier.arrivals >= warps,
                None => lanes_where(|warp| alive[warp] != 0) & !barrier.arrived == 0,
            };
            if !is_complete {
                return true;
            }
            if barrier.expected_warps.is_none()
                || barrier.votes.threads as usize == self.grid.shape.block_threads()
                    && barrier.number < BARRIERS
            {
                barrier.message.released.join(&self.block_so_far());
            }
            let Barriers { held, results, .. } = &mut self.block_mut().barriers;
            for warp in each(barrier.waiting & barrier.arrived) {
                (held[warp], results[warp]) = (0, (barrier.votes, barrier.message.clone()));
            }
            barrier.waiting &= !barrier.arrived;
            (barrier.arrived, barrier.arrivals, barrier.votes) = (0, 0, Votes::default());
            barrier.gathering != [0; WARPS]
        });
        self.block_mut().barriers.open = open;
    }
}
