//! Barriers in shared memory, which count arrivals and the bytes of asynchronous work.

use foldhash::HashMap;

use super::warp::Warp;
use crate::base::diagnostic::{Code, Severity};
use crate::instruction::view::memory::Direction;
use crate::run::code::Site;
use crate::run::error::{Halt, Outcome};
use crate::run::memory::access::{Access, Completion, Queue};
use crate::run::memory::address::Window;
use crate::run::row::{LANES, Mask, each, first};
use crate::run::sanitize::clock::Knowledge;
use crate::run::sanitize::synchronize::releases;
use crate::vocabulary::memory::{MemoryOrdering, MemoryScope};

/// What the eight bytes of a valid barrier hold. They are opaque to a kernel, so its state is kept apart.
const MARK: [u8; 8] = *b"mbarrier";
/// The greatest count of arrivals or of bytes.
const MOST: i64 = (1 << 20) - 1;
/// The greatest count of arrivals in the layout that makes room for a report.
const MOST_WITH_REPORT: i64 = (1 << 9) - 1;

#[derive(Default)]
struct Mbarrier {
    phase: u64,
    expected: i64,
    pending: i64,
    bytes: i64,
    /// What the arrivals of this phase have released, and those of all earlier ones.
    gathered: Knowledge,
    completed: Knowledge,
    has_report: bool,
    /// The step that completed the last phase, until a wait sees that.
    unobserved: Option<Site>,
}

impl Mbarrier {
    fn most_arrivals(&self) -> i64 {
        if self.has_report { MOST_WITH_REPORT } else { MOST }
    }
}

/// The valid barriers of a cluster by their shared addresses, and the one that each warp last waited for in vain.
#[derive(Default)]
pub(crate) struct Mbarriers {
    valid: HashMap<u32, Mbarrier>,
    awaited: HashMap<(usize, usize), (u32, String)>,
}

impl Mbarriers {
    pub fn clear(&mut self) {
        self.valid.clear();
        self.awaited.clear();
    }

    /// Says what the barrier lacks that a warp waits for, if it waits for one.
    pub fn describe(&self, rank: usize, warp: usize) -> Option<String> {
        let (address, name) = self.awaited.get(&(rank, warp))?;
        let Mbarrier { phase, pending, bytes, .. } = self.valid.get(address)?;
        let bytes = if *bytes < 0 {
            format!("has {} bytes too many", -bytes)
        } else {
            format!("{bytes} bytes")
        };
        Some(format!(
            "the `mbarrier` at {name}, whose phase {phase} lacks {pending} arrivals and {bytes}"
        ))
    }
}

/// What one thread or one piece of asynchronous work does to an `mbarrier`, in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Signal {
    /// Bytes that the phase now also waits for. Bytes that have come count as negative.
    pub bytes: i64,
    /// Arrivals that later phases no longer wait for.
    pub dropped: u32,
    /// Arrivals that this phase now also waits for.
    pub added: u32,
    /// Arrivals.
    pub arrivals: u32,
    /// A queue whose work so far, by these lanes, is complete by then.
    pub after: Option<Queue>,
}

/// The state of an `mbarrier` before a [`Signal`].
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct MbarrierState {
    /// The number of the phase, from 0.
    pub phase: u64,
    /// The arrivals that it still waited for.
    pub pending: u32,
    /// Whether the signal completed the phase.
    pub is_completed: bool,
}

impl Warp<'_> {
    /// Returns the shared address of the valid barrier that an access of a lane leads to.
    ///
    /// The barrier and its block must last until `completion`.
    fn find_mbarrier(
        &self,
        access: &Access,
        lane: usize,
        address: u64,
        completion: Completion,
    ) -> Outcome<u32> {
        // Its operations never race with each other, only with what makes or ends it.
        let (ordering, scope) = (MemoryOrdering::Relaxed, Some(MemoryScope::Cluster));
        let look = Access {
            alignment: 8,
            ordering,
            scope,
            completion,
            ..Access::plain(access.space, Direction::Load)
        };
        let (region, _) = self.memory().locate(&look, address, 8, lane)?;
        let mut bytes = [0; 8];
        self.read(&look, lane, address, &mut bytes)?;
        if region.window == Window::Shared
            && bytes == MARK
            && self.cluster.mbarriers.valid.contains_key(&(address as u32))
        {
            return Ok(address as u32);
        }
        let place = self.memory().spell(&region, address);
        let message = format!(
            "{place} is no `mbarrier`: none was initialised there, or it was ended or overwritten"
        );
        Err(Halt::fault(Code::InvalidBarrier, lane, message))
    }

    fn require_own_mbarrier(&self, access: &Access, lane: usize, address: u64) -> Outcome {
        if self.require_access(access, lane, address, 8)? == Window::Shared
            && Window::rank_of(address) == self.rank()
        {
            return Ok(());
        }
        Err(Halt::fault(
            Code::InvalidBarrier,
            lane,
            "this needs an `mbarrier` in the shared memory of the thread's own block",
        ))
    }

    /// Makes the eight bytes at an address a barrier whose phases wait for `count` arrivals.
    pub fn init_mbarrier(
        &mut self,
        access: &Access,
        lane: usize,
        address: u64,
        count: u64,
        has_report: bool,
    ) -> Outcome {
        self.require_own_mbarrier(access, lane, address)?;
        let barrier = Mbarrier {
            expected: count as i64,
            pending: count as i64,
            has_report,
            ..Mbarrier::default()
        };
        if !(1..=barrier.most_arrivals()).contains(&barrier.expected) {
            let message = format!(
                "an `mbarrier` counts 1 to {} arrivals, and not {count}",
                barrier.most_arrivals()
            );
            return Err(Halt::fault(Code::InvalidBarrier, lane, message));
        }
        self.write(access, lane, address, &MARK, true)?;
        self.cluster.mbarriers.valid.insert(address as u32, barrier);
        self.cluster.activity.changed.set(true);
        Ok(())
    }

    /// Ends the barrier at an address, so that its memory can serve for something else.
    pub fn invalidate_mbarrier(&mut self, access: &Access, lane: usize, address: u64) -> Outcome {
        self.require_own_mbarrier(access, lane, address)?;
        self.write(access, lane, address, &[0; 8], false)?;
        self.cluster.mbarriers.valid.remove(&(address as u32));
        Ok(())
    }

    /// Returns whether the barrier at an address has the layout with room for a report.
    pub fn mbarrier_has_report(&self, access: &Access, lane: usize, address: u64) -> Outcome<bool> {
        let key = self.find_mbarrier(access, lane, address, Completion::AtOnce)?;
        Ok(self.cluster.mbarriers.valid[&key].has_report)
    }

    /// Gives the barrier at an address one signal from each of some lanes, with the ordering of `access`.
    pub fn signal(
        &mut self,
        access: &Access,
        lanes: Mask,
        address: u64,
        signal: Signal,
    ) -> Outcome<[MbarrierState; LANES]> {
        // A signal that releases nothing must still be known to be over, to its lanes and to those that
        // wait. So it counts as work of its own, under an address that no barrier has.
        let completion = match releases(access.ordering) {
            true => Completion::AtOnce,
            false => Completion::Barrier(address as u32 | 1),
        };
        let key = self.find_mbarrier(access, first(lanes), address, completion)?;
        let mut message = self.arrival_message(lanes, access.ordering);
        if completion != Completion::AtOnce {
            let itself = self.signalling_so_far(completion);
            self.receive(lanes, &itself, MemoryOrdering::Acquire);
            message.join(&itself);
        }
        signal.after.into_iter().for_each(|queue| message.join(&self.queue_so_far(queue, lanes)));
        let mut states = [MbarrierState::default(); LANES];
        for lane in each(lanes) {
            states[lane] = self.apply(key, lane, signal, &std::mem::take(&mut message))?;
        }
        Ok(states)
    }

    /// Returns the completion for the accesses of work that will signal the barrier at an address.
    pub fn completion_on(&self, access: &Access, lane: usize, address: u64) -> Outcome<Completion> {
        let completion = Completion::Barrier(address as u32);
        self.find_mbarrier(access, lane, address, completion).map(|_| completion)
    }

    /// Tells the barrier of a completion that the accesses with it are done, and brought `bytes`.
    pub fn complete(&mut self, completion: Completion, lane: usize, bytes: u32) -> Outcome {
        let Completion::Barrier(key) = completion else { return Ok(()) };
        let signal = Signal { bytes: -i64::from(bytes), ..Signal::default() };
        self.apply(key, lane, signal, &self.signalling_so_far(completion)).map(drop)
    }

    /// Returns the knowledge that this block's work with a completion is done so far.
    fn signalling_so_far(&self, completion: Completion) -> Knowledge {
        let mut message = Knowledge::default();
        if let (Completion::Barrier(key), Some(mut order)) = (completion, self.memory().order()) {
            let (agent, number) = order.signalling_agent(self.rank(), key);
            message.all = order.so_far(agent, 1 << number);
        }
        message
    }

    fn apply(
        &mut self,
        key: u32,
        lane: usize,
        signal: Signal,
        message: &Knowledge,
    ) -> Outcome<MbarrierState> {
        let site = self.site();
        let barrier = self.cluster.mbarriers.valid.entry(key).or_default();
        let (phase, pending) = (barrier.phase, barrier.pending);
        let overrun = barrier.unobserved.take_if(|_| signal.arrivals > signal.added);
        barrier.gathered.join(message);
        barrier.bytes += signal.bytes;
        barrier.expected -= i64::from(signal.dropped);
        barrier.pending += i64::from(signal.added) - i64::from(signal.arrivals);
        if barrier.pending < 0 || barrier.expected < 0 {
            let message = format!(
                "an `mbarrier` overruns its count: its phase lacks {pending} arrivals, but gets {}",
                signal.arrivals
            );
            return Err(Halt::fault(Code::InvalidBarrier, lane, message));
        }
        if barrier.bytes.abs() > MOST || pending + i64::from(signal.added) > barrier.most_arrivals()
        {
            let message = format!(
                "an `mbarrier` counts at most {MOST} bytes and {} arrivals",
                barrier.most_arrivals()
            );
            return Err(Halt::fault(Code::InvalidBarrier, lane, message));
        }
        let is_completed = barrier.pending == 0 && barrier.bytes == 0;
        if is_completed {
            (barrier.phase, barrier.pending, barrier.unobserved) =
                (phase + 1, barrier.expected, Some(site));
            barrier.completed = barrier.gathered.clone();
        }
        self.cluster.activity.changed.set(true);
        if let Some(completer) = overrun {
            self.report_finding(
                (Code::UnobservedPhase, Severity::Warning),
                format!("an arrival counts for phase {phase} of its `mbarrier`, though no wait has seen the phase before it end"),
                (completer, "that phase ends here"),
                "either the barrier's count is too low, or a wait is missing",
            )?;
        }
        Ok(MbarrierState { phase, pending: pending as u32, is_completed })
    }

    /// Returns whether the barrier at an address has left the phase of a parity, for some lanes that ask alike.
    pub fn test_mbarrier(
        &mut self,
        access: &Access,
        lanes: Mask,
        address: u64,
        parity: bool,
    ) -> Outcome<bool> {
        let (lane, warp) = (first(lanes), (self.rank(), self.index()));
        self.require_own_mbarrier(access, lane, address)?;
        let key = self.find_mbarrier(access, lane, address, Completion::AtOnce)?;
        let Mbarriers { valid, awaited } = &mut self.cluster.mbarriers;
        if let Some(barrier) = valid.get_mut(&key).filter(|it| (it.phase % 2 == 1) != parity) {
            barrier.unobserved = None;
            awaited.remove(&warp);
            self.receive(lanes, &self.cluster.mbarriers.valid[&key].completed, access.ordering);
            return Ok(true);
        }
        if awaited.get(&warp).is_none_or(|(awaited, _)| *awaited != key) {
            let name =
                self.memory().spell(&self.memory().locate(access, address, 8, lane)?.0, address);
            self.cluster.mbarriers.awaited.insert(warp, (key, name));
        }
        self.cluster.activity.polled.set(true);
        Ok(false)
    }
}
