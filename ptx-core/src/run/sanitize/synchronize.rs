//! How fences, barriers, strong accesses and waits order accesses, by joining clocks.

use std::cell::RefMut;

use super::clock::{Agent, Knowledge};
use super::order::{Commit, LEVELS, Order, level};
use crate::instruction::view::memory::Direction;
use crate::run::lock::lock;
use crate::run::machine::locate::Memory;
use crate::run::machine::warp::Warp;
use crate::run::memory::access::{Access, Queue};
use crate::run::memory::address::Window;
use crate::run::row::{Mask, each};
use crate::vocabulary::memory::MemoryOrdering::{
    self, Acquire, AcquireRelease, Release, SequentiallyConsistent,
};
use crate::vocabulary::memory::MemoryScope;

fn acquires(ordering: MemoryOrdering) -> bool {
    matches!(ordering, Acquire | AcquireRelease | SequentiallyConsistent)
}

pub(crate) fn releases(ordering: MemoryOrdering) -> bool {
    matches!(ordering, Release | AcquireRelease | SequentiallyConsistent)
}

impl<'a> Memory<'a> {
    pub(crate) fn agent(self) -> Agent {
        Agent::new(self.threads.rank, self.threads.index, Agent::THREADS)
    }

    /// Returns the sanitizer's state, if it is on.
    #[inline]
    pub(crate) fn order(self) -> Option<RefMut<'a, Order>> {
        self.grid.launch.sanitizes.then(|| self.cluster.order.borrow_mut())
    }

    /// Returns the key for what is released at an address to one of the two narrower scopes.
    fn key(self, address: u64, level: usize) -> (u64, Option<usize>) {
        (address, (level == 0).then_some(self.threads.rank))
    }

    /// Returns whether a strong access by some lanes can pass on or learn anything.
    pub(super) fn may_synchronize(self, order: &mut Order, access: &Access, lanes: Mask) -> bool {
        let learns =
            || !order.released.is_empty() || !lock(&self.grid.findings.released).is_empty();
        (access.direction != Direction::Store && learns())
            || (access.direction != Direction::Load
                && (releases(access.ordering)
                    || order
                        .warp(self.agent())
                        .of(lanes)
                        .any(|(_, it)| !it.released[0].is_empty())))
    }

    /// Lets a lane learn, by a strong read of a generic address, what has been released there.
    pub(super) fn observe(self, order: &mut Order, access: &Access, address: u64, lane: usize) {
        let mut seen: [Knowledge; LEVELS] = Default::default();
        for scope in 0..=level(access.scope) {
            let message = match scope {
                2 => lock(&self.grid.findings.released).get(&address).cloned(),
                _ => order.released.get(&self.key(address, scope)).cloned(),
            };
            seen[scope..].iter_mut().for_each(|wider| message.iter().for_each(|it| wider.join(it)));
        }
        if !seen[LEVELS - 1].is_empty() {
            order.warp(self.agent()).update(1 << lane, |it| match acquires(access.ordering) {
                true => it.known.join(&seen[LEVELS - 1]),
                false => it
                    .observed
                    .iter_mut()
                    .zip(&seen)
                    .for_each(|(observed, seen)| observed.join(seen)),
            });
        }
    }

    /// Leaves at a generic address what a lane's strong write releases. An update adds to what is there.
    pub(super) fn publish(self, order: &mut Order, access: &Access, address: u64, lane: usize) {
        let now = releases(access.ordering).then(|| order.release(self.agent(), 1 << lane));
        let widest = if Window::holding(address) == Window::Global { 2 } else { 1 };
        for scope in 0..=level(access.scope).min(widest) {
            let message = now.clone().unwrap_or_else(|| {
                order.warp(self.agent()).union(1 << lane, |it| &it.released[scope])
            });
            let leave = |there: &mut Knowledge| match access.direction {
                Direction::Store => *there = message.clone(),
                _ => there.join(&message),
            };
            match scope {
                _ if message.is_empty() => {}
                2 => leave(lock(&self.grid.findings.released).entry(address).or_default()),
                _ => leave(order.released.entry(self.key(address, scope)).or_default()),
            }
        }
    }
}

impl Warp<'_> {
    fn with_order<T: Default>(&self, work: impl FnOnce(&mut Order, Agent) -> T) -> T {
        let memory = self.memory();
        memory.order().map(|mut order| work(&mut order, memory.agent())).unwrap_or_default()
    }

    /// Orders the lanes' accesses as a fence does.
    pub fn fence(&mut self, ordering: MemoryOrdering, scope: Option<MemoryScope>) {
        self.with_order(|order, agent| {
            let own = order.so_far(agent, self.lanes);
            order.warp(agent).update(self.lanes, |it| {
                if acquires(ordering) {
                    it.known.join(&it.observed[level(scope)]);
                }
                if releases(ordering) {
                    let mut message = it.known.clone();
                    message.all.join(&own);
                    it.released[..=level(scope)].fill(message);
                }
            });
        });
    }

    /// Makes all that the lanes know of visible to the asynchronous proxy.
    pub fn fence_async_proxy(&mut self) {
        self.with_order(|order, agent| {
            let own = order.so_far(agent, self.lanes);
            order.warp(agent).update(self.lanes, |it| {
                it.known.fenced.join(&it.known.all);
                it.known.fenced.join(&own);
            });
        });
    }

    /// Orders the accesses of the lanes with each other's.
    pub fn synchronize_lanes(&mut self) {
        self.with_order(|order, agent| {
            let message = order.release(agent, self.lanes);
            order.acquire(agent, self.lanes, &message);
        });
    }

    /// Notes that the lanes have run a collective together, which by the manual orders no access.
    pub(crate) fn note_convergence(&self) {
        self.with_order(|order, agent| {
            let time = order.tick();
            each(self.lanes)
                .for_each(|lane| order.warp(agent).converged[lane] = (time, self.lanes));
        });
    }

    /// Returns what some lanes pass on to a barrier, at which they arrive with an ordering.
    pub(crate) fn arrival_message(&self, lanes: Mask, ordering: MemoryOrdering) -> Knowledge {
        self.with_order(|order, agent| match releases(ordering) {
            true => order.release(agent, lanes),
            false => order.warp(agent).union(lanes, |it| &it.released[0]),
        })
    }

    /// Returns what the lanes know. For a barrier of the whole block, [`Self::block_so_far`] adds the rest.
    pub(crate) fn known(&self) -> Knowledge {
        self.with_order(|order, agent| order.warp(agent).union(self.lanes, |it| &it.known))
    }

    /// Returns the knowledge of all that the threads of this block have done themselves.
    pub(crate) fn block_so_far(&self) -> Knowledge {
        self.with_order(|order, agent| Knowledge {
            all: order.so_far(Agent::block(agent.rank()), Mask::MAX),
            ..Knowledge::default()
        })
    }

    /// Lets some lanes learn what a barrier gathered, at which they waited with an ordering.
    pub(crate) fn receive(&self, lanes: Mask, message: &Knowledge, ordering: MemoryOrdering) {
        self.with_order(|order, agent| match acquires(ordering) {
            true => order.acquire(agent, lanes, message),
            false => order
                .warp(agent)
                .update(lanes, |it| it.observed.iter_mut().for_each(|it| it.join(message))),
        });
    }

    /// Notes what the threads at a cluster barrier knew, which explains a race across a relaxed barrier.
    pub(crate) fn note_unreleased(&self, known: &Knowledge) {
        self.with_order(|order, agent| order.warp(agent).unreleased.join(known));
    }

    /// Returns the knowledge that all work that some lanes have put in a queue so far is complete.
    pub(crate) fn queue_so_far(&self, queue: Queue, lanes: Mask) -> Knowledge {
        self.with_order(|order, agent| {
            let mut message = Knowledge::default();
            for is_write in [false, true] {
                message.all.join(&order.so_far(queue.agent(agent, is_write), lanes));
            }
            message
        })
    }

    /// Returns a time after all accesses so far.
    pub(crate) fn tick(&self) -> u32 {
        self.with_order(|order, _| order.tick())
    }

    /// Makes a group of the work that the lanes put in a queue before a time.
    pub(crate) fn commit(&self, queue: Queue, time: u32) {
        /// A wait leaves at most 64 groups pending, so forgetting far older commits loses nothing.
        const MOST_COMMITS: usize = 4096;
        self.with_order(|order, agent| {
            let commits = &mut order.warp(agent).commits;
            commits.push_back(Commit {
                stream: queue.stream(),
                lanes: self.lanes,
                time,
                site: self.site(),
            });
            if commits.len() > MOST_COMMITS {
                commits.pop_front();
            }
        });
    }

    /// Waits for the groups of a queue but the newest `pending`, or with `None` for all of its work.
    pub(crate) fn wait_for(&mut self, queue: Queue, pending: Option<u64>, only_reads: bool) {
        let done = self.with_order(|order, agent| {
            let mut done = Vec::from_iter(pending.is_none().then(|| (self.lanes, order.tick())));
            let (mut newer, mut undecided) =
                ([0; 32], if pending.is_some() { self.lanes } else { 0 });
            let commits = &mut order.warp(agent).commits;
            for commit in commits.iter_mut().rev().filter(|it| it.stream == queue.stream()) {
                let (lanes, mut complete) = (commit.lanes & undecided, 0);
                for lane in each(lanes) {
                    newer[lane] += 1;
                    complete |= Mask::from(Some(newer[lane]) > pending) << lane;
                }
                done.extend((complete != 0).then_some((complete, commit.time)));
                // The facts of a newer group cover all older ones.
                commit.lanes &= !(self.lanes & !undecided);
                undecided &= !complete;
                commit.lanes &= if only_reads { Mask::MAX } else { !complete };
            }
            commits.retain(|it| it.lanes != 0);
            for &(lanes, time) in &done {
                let mut message = Knowledge::default();
                for is_write in [false, !only_reads] {
                    message.all.join(&order.fact(queue.agent(agent, is_write), lanes, time));
                }
                order.acquire(agent, lanes, &message);
            }
            done
        });
        done.iter().for_each(|&(_, time)| self.registers.held.free(queue, time));
    }
}
