//! What each thread of a cluster knows, and the asynchronous work that it has started.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};

use super::clock::{Agent, Clock, Fact, Knowledge};
use super::stamp::{Pages, Stamp};
use crate::base::diagnostic::Code;
use crate::run::code::Site;
use crate::run::machine::cluster::WARPS;
use crate::run::row::Mask;
use crate::vocabulary::memory::MemoryScope;

/// The scopes that differ on one GPU: a block, a cluster and the grid.
pub(crate) const LEVELS: usize = 3;

pub(crate) fn level(scope: Option<MemoryScope>) -> usize {
    match scope {
        Some(MemoryScope::Cta) => 0,
        Some(MemoryScope::Cluster) => 1,
        _ => 2,
    }
}

/// What one lane knows of other accesses, and what its fences have prepared.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct LaneOrder {
    pub known: Knowledge,
    /// For each scope, what the last release fence covers. A later strong write passes it on.
    pub released: [Knowledge; LEVELS],
    /// For each scope, what strong reads have seen. A later acquire fence makes it known.
    pub observed: [Knowledge; LEVELS],
}

/// Work in a queue that some lanes committed together.
#[derive(Clone, Copy)]
pub(crate) struct Commit {
    pub stream: u8,
    pub lanes: Mask,
    pub time: u32,
    pub site: Site,
}

pub(crate) struct WarpOrder {
    /// The lanes, grouped into classes with equal state.
    pub classes: Vec<(Mask, LaneOrder)>,
    /// The groups that may not be complete, the oldest first.
    pub commits: VecDeque<Commit>,
    /// For each lane, the time and the lanes of the last collective that it took part in.
    pub converged: [(u32, Mask); 32],
    /// What it knew at its last fence for tensor memory.
    pub tensor_fenced: Clock,
    /// What other threads knew at the cluster barriers that it has passed, whether or not they released it.
    pub unreleased: Knowledge,
    /// Whether it has run a `wgmma.fence`, in any function.
    pub has_fenced_registers: bool,
}

impl Default for WarpOrder {
    fn default() -> Self {
        Self {
            classes: vec![(Mask::MAX, LaneOrder::default())],
            commits: VecDeque::new(),
            converged: [(0, 0); 32],
            tensor_fenced: Clock::Empty,
            unreleased: Knowledge::default(),
            has_fenced_registers: false,
        }
    }
}

impl WarpOrder {
    pub fn of(&self, lanes: Mask) -> impl Iterator<Item = (Mask, &LaneOrder)> {
        self.classes
            .iter()
            .map(move |(class, order)| (class & lanes, order))
            .filter(|(lanes, _)| *lanes != 0)
    }

    /// Joins one part of the state of some lanes.
    pub fn union(&self, lanes: Mask, part: impl Fn(&LaneOrder) -> &Knowledge) -> Knowledge {
        let mut all = Knowledge::default();
        self.of(lanes).for_each(|(_, order)| all.join(part(order)));
        all
    }

    /// Changes the state of some lanes, and of no others.
    pub fn update(&mut self, lanes: Mask, mut change: impl FnMut(&mut LaneOrder)) {
        for index in 0..self.classes.len() {
            let (class, order) = &mut self.classes[index];
            if *class & lanes == 0 {
                continue;
            }
            let rest = (*class & !lanes != 0).then(|| (*class & !lanes, order.clone()));
            *class &= lanes;
            change(order);
            self.classes.extend(rest);
        }
        for index in (1..self.classes.len()).rev() {
            if let Some(same) =
                (0..index).find(|&other| self.classes[other].1 == self.classes[index].1)
            {
                self.classes[same].0 |= self.classes.swap_remove(index).0;
            }
        }
    }
}

#[derive(Default)]
pub(crate) struct BlockOrder {
    /// The last access to its shared memory by each agent that is not one of its own threads.
    pub visitors: HashMap<(Agent, usize), Stamp>,
    /// What its threads knew when they exited.
    pub at_exit: Clock,
}

/// The sanitizer's state for one cluster.
#[derive(Default)]
pub(crate) struct Order {
    /// The cluster's number in stamps.
    pub cluster: u32,
    /// The time. It advances at each release, so that a fact covers only the accesses before it.
    pub now: u32,
    /// By [`Agent::warp`].
    pub warps: Vec<WarpOrder>,
    pub blocks: Vec<BlockOrder>,
    /// The stamps of shared and tensor memory. Those of earlier clusters count as vacant.
    pub pages: Pages<3>,
    /// What has been released at an address: to the block of a rank, or to the whole cluster.
    pub released: HashMap<(u64, Option<usize>), Knowledge>,
    /// A number for the address of each `mbarrier` that asynchronous work has signalled.
    pub signalled: HashMap<u32, usize>,
    /// This worker's cache of the numbers by which stamps name steps.
    pub sites: HashMap<Site, u16>,
    /// The warnings that this worker has already reported.
    pub warned: HashSet<(Code, Site)>,
}

impl Order {
    pub fn start(&mut self, cluster: u64, blocks: usize, warps: usize) {
        (self.cluster, self.now) = (cluster as u32, 0);
        self.warps.clear();
        self.warps.resize_with((blocks - 1) * WARPS + warps, WarpOrder::default);
        self.blocks.clear();
        self.blocks.resize_with(blocks, BlockOrder::default);
        self.released.clear();
        self.signalled.clear();
    }

    /// Moves time on, and returns a time that is after all accesses so far.
    pub fn tick(&mut self) -> u32 {
        self.now = self.now.saturating_add(1);
        self.now
    }

    pub fn fact(&self, agent: Agent, lanes: Mask, time: u32) -> Clock {
        Clock::of(self.cluster, Fact { agent, lanes, time })
    }

    /// Returns the clock that knows all that some lanes of an agent have done so far.
    pub fn so_far(&mut self, agent: Agent, lanes: Mask) -> Clock {
        let time = self.tick();
        self.fact(agent, lanes, time)
    }

    pub fn warp(&mut self, agent: Agent) -> &mut WarpOrder {
        &mut self.warps[usize::from(agent.warp)]
    }

    /// Returns what some lanes pass on when they release: what they know, and what they did.
    pub fn release(&mut self, agent: Agent, lanes: Mask) -> Knowledge {
        let mut message = self.warp(agent).union(lanes, |order| &order.known);
        message.all.join(&self.so_far(agent, lanes));
        message
    }

    pub fn acquire(&mut self, agent: Agent, lanes: Mask, message: &Knowledge) {
        self.warp(agent).update(lanes, |order| order.known.join(message));
    }

    /// Returns the agent and the lane that stand for a block's work that signals the barrier at an address.
    pub fn signalling_agent(&mut self, rank: usize, barrier: u32) -> (Agent, usize) {
        let next = self.signalled.len();
        let number = *self.signalled.entry(barrier).or_insert(next) % 1024;
        (Agent::new(rank, number / 32, Agent::SIGNALLING), number % 32)
    }
}
