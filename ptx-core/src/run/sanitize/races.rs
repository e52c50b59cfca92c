//! Compares each access with the last few accesses to the same words.

use super::clock::{Agent, Clock, Knowledge};
use super::order::{LaneOrder, Order, WarpOrder};
use super::stamp::{Kind, PAGE_BYTES, Stamp};
use super::tensor_fences;
use crate::run::code::Site;

use crate::run::error::Outcome;
use crate::run::lock::lock;
use crate::run::machine::locate::Memory;
use crate::run::machine::reach::Reach;
use crate::run::memory::access::Access;
use crate::run::memory::address::Window;
use crate::run::row::{Mask, each, first, lanes_where};
use crate::vocabulary::memory::MemorySpace;

/// How two accesses to the same bytes are at fault.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Problem {
    Race,
    /// Only a collective lies between two lanes' accesses.
    OnlyConvergence,
    /// A non-coherent read and a write.
    Noncoherent,
    /// A write is ordered before an access of the asynchronous proxy, but by no fence to it.
    NoProxyFence,
    /// Work on tensor memory is ordered after other such work, but by no `tcgen05.fence`.
    NoTensorFence,
    /// Only a relaxed barrier lies between a finished write and asynchronous work.
    NoRelease,
}

/// A fault between an earlier access and one of a lane at an address.
#[derive(Clone, Copy)]
pub(super) struct Conflict {
    pub problem: Problem,
    pub earlier: Stamp,
    pub later: Stamp,
    pub lane: usize,
    pub address: u64,
}

/// Checks the accesses of one class of lanes, which share a clock.
struct Check<'a> {
    access: &'a Access,
    /// The warp that runs the step. An asynchronous access has another agent in its stamp.
    own: Agent,
    cluster: u32,
    order: &'a LaneOrder,
    warp: &'a WarpOrder,
    /// All earlier accesses of the block's own threads come before this check's.
    block_time: u32,
    /// See [`Clock::horizon`].
    horizon: (u32, bool),
    /// The arguments and the result of the last call of [`Clock::lanes_known`].
    cached: Option<((u32, Agent, u32), Mask)>,
    /// Whether the memory is a block's own, where stamps of other clusters are stale.
    is_reused: bool,
    found: &'a mut Vec<Conflict>,
}

impl Check<'_> {
    #[inline]
    fn comes_before(&mut self, earlier: Stamp, later: Stamp, lane: usize) -> bool {
        let (cluster, agent, time) = (earlier.cluster, earlier.agent(), earlier.time);
        if cluster == self.cluster {
            if agent.stream == Agent::THREADS {
                if (agent.rank() == self.own.rank() && time < self.block_time)
                    || (agent == self.own && earlier.lane() == lane)
                {
                    return true;
                }
            } else if self.follows_in_pipeline(earlier, later) {
                // It need not be complete, but only issued.
                let issuer = Agent { stream: Agent::THREADS, ..agent };
                let issued = || self.order.known.all.lanes_known(cluster, issuer, time);
                if agent.warp == self.own.warp || issued() >> earlier.lane() & 1 != 0 {
                    return true;
                }
            }
        }
        let question = (cluster, agent, time);
        let lanes = match self.cached {
            Some((asked, lanes)) if asked == question => lanes,
            _ => {
                self.cached
                    .insert((question, self.order.known.all.lanes_known(cluster, agent, time)))
                    .1
            }
        };
        lanes >> earlier.lane() & 1 != 0
    }

    fn follows_in_pipeline(&self, earlier: Stamp, later: Stamp) -> bool {
        self.access.is_pipelined
            && earlier.agent().stream.div_ceil(2) == later.agent().stream.div_ceil(2)
    }

    fn lacks_tensor_fence(&self, earlier: Stamp, later: Stamp) -> bool {
        let is_own =
            earlier.agent().warp == self.own.warp && self.follows_in_pipeline(earlier, later);
        later.agent().stream != Agent::THREADS
            && !is_own
            && !tensor_fences::covers(&self.warp.tensor_fenced, earlier)
    }

    /// Returns whether a write had reached memory before a barrier that this asynchronous work follows.
    fn crossed_relaxed_barrier(&self, earlier: Stamp, later: Stamp) -> bool {
        let Knowledge { all, fenced } = &self.warp.unreleased;
        let finished = if self.access.space == MemorySpace::Tensor { all } else { fenced };
        later.agent().stream != Agent::THREADS && earlier.is_write() && knows(finished, earlier)
    }

    fn is_fenced(&self, earlier: Stamp) -> bool {
        knows(&self.order.known.fenced, earlier)
    }

    /// Returns what is wrong with two accesses to the same bytes, of which one writes.
    #[inline]
    fn problem(
        &self,
        earlier: Stamp,
        later: Stamp,
        lane: usize,
        is_ordered: bool,
    ) -> Option<Problem> {
        if earlier.kind() == Kind::NoncoherentRead || later.kind() == Kind::NoncoherentRead {
            return Some(Problem::Noncoherent);
        }
        if is_ordered && self.access.space == MemorySpace::Tensor {
            return self.lacks_tensor_fence(earlier, later).then_some(Problem::NoTensorFence);
        }
        if is_ordered {
            let crosses = later.has(Stamp::ASYNC_PROXY)
                && earlier.is_write()
                && !earlier.has(Stamp::ASYNC_PROXY);
            return (crosses && !self.is_fenced(earlier)).then_some(Problem::NoProxyFence);
        }
        if earlier.reach().min(later.reach()) >= earlier.distance(later) {
            return None;
        }
        if earlier.cluster != self.cluster || earlier.agent() != self.own {
            let lacks_only_release = self.crossed_relaxed_barrier(earlier, later);
            return Some(if lacks_only_release { Problem::NoRelease } else { Problem::Race });
        }
        let (time, lanes) = self.warp.converged[lane];
        match earlier.time < time && lanes >> earlier.lane() & 1 != 0 {
            // This lane is likely among those that wrote the value.
            _ if earlier.has(Stamp::REPEATED) && !later.is_write() => None,
            true => Some(Problem::OnlyConvergence),
            false => Some(Problem::Race),
        }
    }

    /// Returns whether a plain read of a word is surely no race, and two concurrent ones are on record.
    ///
    /// Most reads are such, and this decides it without the clock.
    #[inline(always)]
    fn is_known_read<const DEPTH: usize>(&self, stamps: &[Stamp; DEPTH], bytes: u32) -> bool {
        let mut concurrent_reads = 0;
        for &old in stamps {
            let is_ours = old.cluster == self.cluster;
            if old.bytes() == 0 || (self.is_reused && !is_ours) {
                continue;
            }
            if !old.is_write() {
                let is_concurrent =
                    if is_ours { old.time >= self.horizon.0 } else { self.horizon.1 };
                concurrent_reads += u32::from(is_concurrent && bytes & !old.bytes() == 0)
                    << u32::from(old.has(Stamp::CONTESTED));
            } else if !(is_ours
                && old.time < self.block_time
                && old.agent().stream == Agent::THREADS
                && old.agent().rank() == self.own.rank())
            {
                return false;
            }
        }
        concurrent_reads >= 2
    }

    /// Checks an access against a word's stamps, and leaves its own among them.
    #[inline]
    fn word<const DEPTH: usize>(
        &mut self,
        stamps: &mut [Stamp; DEPTH],
        mut new: Stamp,
        lane: usize,
        address: u64,
        has_changed: bool,
    ) {
        let repeats = new.is_write()
            && !has_changed
            && stamps.iter().any(|it| it.is_write() && it.bytes() & new.bytes() != 0);
        let mut vacant = None;
        for (index, stamp) in stamps.iter_mut().enumerate() {
            let old = *stamp;
            if old.bytes() == 0 || (self.is_reused && old.cluster != self.cluster) {
                (*stamp, vacant) = (Stamp::default(), Some(index));
                continue;
            }
            let mut is_ordered = self.comes_before(old, new, lane);
            if old.bytes() & new.bytes() != 0 && (old.is_write() || new.is_write()) {
                match self.problem(old, new, lane, is_ordered) {
                    None => {}
                    // Writing the value that is there already changes what no thread reads.
                    Some(Problem::Race | Problem::OnlyConvergence) if repeats => {
                        (new, is_ordered) = (new.with(Stamp::REPEATED), old.is_write());
                    }
                    Some(problem) if self.found.iter().any(|it| it.problem == problem) => {}
                    Some(problem) => self.found.push(Conflict {
                        problem,
                        earlier: old,
                        later: new,
                        lane,
                        address,
                    }),
                }
            }
            // A wait that covers later work of a stream covers its earlier work too.
            let is_outlived =
                || (old.cluster, old.agent(), old.lane()) == (new.cluster, new.agent(), new.lane());
            if old.bytes() & !new.bytes() == 0
                && old.kind() <= new.kind()
                && (is_ordered || is_outlived())
            {
                (*stamp, vacant) = (Stamp::default(), Some(index));
            }
        }
        if let Some(index) = vacant {
            stamps[index] = new;
        } else if let Some(least) = stamps.iter_mut().rev().min_by_key(|it| it.kind()) {
            // Keep the second of many readers: a later writer is mostly the first or the last, and cannot race with itself.
            match least.kind().cmp(&new.kind()) {
                std::cmp::Ordering::Less => *least = new,
                std::cmp::Ordering::Equal if new.is_write() || !least.has(Stamp::CONTESTED) => {
                    *least = new.with(Stamp::CONTESTED)
                }
                _ => {}
            }
        }
    }

    /// Checks the accesses of some lanes, which start in one page.
    #[inline]
    fn page<const DEPTH: usize>(
        &mut self,
        page: &mut [[Stamp; DEPTH]],
        stamp: Stamp,
        touch: &Touch<'_>,
        lanes: Mask,
    ) {
        let (origin, offsets) = (touch.origin(), &touch.reach.offsets);
        let is_plain_read = stamp.kind() == Kind::Read && !stamp.has(Stamp::ASYNC_PROXY);
        let (is_read, numbers_lanes) = (!stamp.is_write(), self.access.completion.numbers_lanes());
        let reads_words = is_plain_read && touch.bytes == 4;
        // A bit for each word of the page that `is_known_read` has cleared. That holds for any lane.
        let (mut cleared, mut earlier_starts) = (0_u64, [u64::MAX; 2]);
        for lane in each(lanes) {
            let start = origin + u64::from(offsets[lane]);
            let index = (start % PAGE_BYTES / 4) as usize;
            if cleared >> index & 1 != 0 && start.is_multiple_of(4) {
                continue;
            }
            // Check only two of the lanes that read one address: at most one of them wrote it.
            if is_read && earlier_starts[0] == start && earlier_starts[1] == start {
                continue;
            }
            earlier_starts = [earlier_starts[1], start];
            let words = &mut page[index..];
            // The most common access of all needs no loop.
            if reads_words && start.is_multiple_of(4) && self.is_known_read(&words[0], 0xF) {
                cleared |= 1 << index;
                continue;
            }
            let stamp = if numbers_lanes { stamp } else { stamp.in_lane(lane) };
            let (mut at, end) = (start, start + u64::from(touch.bytes));
            for stamps in words {
                let next = end.min(at / 4 * 4 + 4);
                let bytes = !(u32::MAX << (next - at)) << (at % 4);
                if stamps.iter().all(|it| it.bytes() == 0) {
                    stamps[0] = stamp.with(bytes);
                } else if !(is_plain_read && self.is_known_read(stamps, bytes)) {
                    let has_changed = touch.changed >> lane & 1 != 0;
                    self.word(stamps, stamp.with(bytes), lane, at, has_changed);
                }
                at = next;
                if at == end {
                    break;
                }
            }
        }
    }
}

pub(super) fn knows(clock: &Clock, stamp: Stamp) -> bool {
    clock.lanes_known(stamp.cluster, stamp.agent(), stamp.time) >> stamp.lane() & 1 != 0
}

/// The accesses of some lanes to one region. None crosses the end of a page.
pub(crate) struct Touch<'a> {
    pub access: &'a Access,
    pub reach: &'a Reach<'a>,
    pub bytes: u32,
    /// The lanes whose write changed memory.
    pub changed: Mask,
    pub site: Site,
}

impl Touch<'_> {
    /// Returns the generic address of the region.
    #[inline]
    fn origin(&self) -> u64 {
        self.reach.region.window.base() + self.reach.region.start
    }

    /// Returns a lane's generic address.
    #[inline]
    pub(super) fn address(&self, lane: usize) -> u64 {
        self.origin() + u64::from(self.reach.offsets[lane])
    }
}

impl Memory<'_> {
    /// Checks the accesses of some lanes, reports their conflicts, and records them.
    pub(super) fn check(self, order: &mut Order, touch: &Touch<'_>, lanes: Mask) -> Outcome {
        let (stamp, own, window) =
            (self.stamp(order, touch), self.agent(), touch.reach.region.window);
        let (warp, cluster, mut found) =
            (&order.warps[usize::from(own.warp)], order.cluster, Vec::new());
        for (mut lanes, lane_order) in warp.of(lanes) {
            let mut check = Check {
                access: touch.access,
                own,
                cluster,
                order: lane_order,
                warp,
                block_time: lane_order.known.all.block_time(cluster, own.rank()),
                horizon: lane_order.known.all.horizon(cluster),
                cached: None,
                is_reused: window != Window::Global,
                found: &mut found,
            };
            let (start, offsets) = (touch.reach.region.start as u32, &touch.reach.offsets);
            while lanes != 0 {
                let page_of = |lane: usize| start.wrapping_add(offsets[lane]) / PAGE_BYTES as u32;
                let (number, here) =
                    (touch.address(first(lanes)) / PAGE_BYTES, page_of(first(lanes)));
                let together = if lanes.is_power_of_two() {
                    lanes
                } else {
                    lanes & lanes_where(|lane| page_of(lane) == here)
                };
                match window {
                    Window::Global => check.page(
                        lock(self.grid.findings.pages.shard(number)).page(number),
                        stamp,
                        touch,
                        together,
                    ),
                    _ => check.page(order.pages.page(number), stamp, touch, together),
                }
                lanes &= !together;
            }
        }
        for conflict in found {
            self.report_conflict(order, touch, conflict)?;
        }
        let owner = Window::rank_of(touch.reach.region.start);
        if window == Window::Shared
            && (stamp.agent().stream != Agent::THREADS || owner != own.rank())
        {
            self.note_visit(order, touch, owner, stamp, lanes)?;
        }
        Ok(())
    }
}
