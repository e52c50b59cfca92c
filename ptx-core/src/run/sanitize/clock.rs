//! What a thread knows to have happened before its next step.
//!
//! This is a vector clock, in a form that stays small for a large grid. A whole warp or block is
//! one entry, and copies share all entries that they have in common.

use std::sync::Arc;

use crate::run::machine::cluster::WARPS;
use crate::run::row::Mask;

/// A warp of a cluster, or one of its streams of asynchronous work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Agent {
    /// The block's rank times 32, plus the number of the warp in it.
    pub warp: u16,
    pub stream: u8,
}

impl Agent {
    /// The stream of the threads' own accesses.
    pub const THREADS: u8 = 0;
    /// The stream of work that signals an `mbarrier`. In it, warp and lane together number the barrier.
    pub const SIGNALLING: u8 = 31;
    /// Stands for the own accesses of all warps of a block.
    const BLOCK: u8 = 32;
    /// Stands for the part of a warp's work that came before its last `tcgen05.fence`.
    pub const TENSOR_FENCES: u8 = 33;

    pub fn new(rank: usize, warp: usize, stream: u8) -> Self {
        Self { warp: (rank * WARPS + warp) as u16, stream }
    }

    pub fn block(rank: usize) -> Self {
        Self::new(rank, 0, Self::BLOCK)
    }

    pub fn rank(self) -> usize {
        usize::from(self.warp) / WARPS
    }
}

/// States that everything some lanes of an agent did before `time` has happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fact {
    pub agent: Agent,
    pub lanes: Mask,
    pub time: u32,
}

const FANOUT_BITS: u32 = 3;

/// The facts about each cluster, in a tree by the digits of the cluster's number.
#[derive(Clone, Default)]
pub(crate) enum Clock {
    #[default]
    Empty,
    /// They are sorted by agent and then by falling time, and each lane is in one fact of its agent.
    Cluster(u32, Arc<[Fact]>),
    Branch(Arc<[Clock; 1 << FANOUT_BITS]>),
}

/// Compares by identity: clocks that were built separately differ, even with the same facts.
impl PartialEq for Clock {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Empty, Self::Empty) => true,
            (Self::Cluster(_, one), Self::Cluster(_, other)) => Arc::ptr_eq(one, other),
            (Self::Branch(one), Self::Branch(other)) => Arc::ptr_eq(one, other),
            _ => false,
        }
    }
}

fn digit(cluster: u32, depth: u32) -> usize {
    cluster.unbounded_shr(FANOUT_BITS * depth) as usize % (1 << FANOUT_BITS)
}

fn merged(one: &[Fact], other: &[Fact]) -> Vec<Fact> {
    let mut facts = [one, other].concat();
    facts.sort_by_key(|fact| (fact.agent, !fact.time));
    let mut kept: Vec<Fact> = Vec::with_capacity(facts.len());
    let (mut seen, mut block) = ((None, 0), (usize::MAX, 0));
    for fact in &facts {
        if block.0 != fact.agent.rank() {
            block = (fact.agent.rank(), block_time(&facts, fact.agent.rank()));
        }
        if seen.0 != Some(fact.agent) {
            seen = (Some(fact.agent), 0);
        }
        let lanes = fact.lanes & !seen.1;
        seen.1 |= lanes;
        match kept.last_mut() {
            _ if lanes == 0 || (fact.agent.stream == Agent::THREADS && fact.time <= block.1) => {}
            Some(last) if (last.agent, last.time) == (fact.agent, fact.time) => last.lanes |= lanes,
            _ => kept.push(Fact { lanes, ..*fact }),
        }
    }
    kept
}

fn facts_of(facts: &[Fact], agent: Agent) -> impl Iterator<Item = &Fact> {
    let start = facts.partition_point(|fact| fact.agent < agent);
    facts[start..].iter().take_while(move |fact| fact.agent == agent)
}

fn block_time(facts: &[Fact], rank: usize) -> u32 {
    facts_of(facts, Agent::block(rank)).next().map_or(0, |fact| fact.time)
}

impl Clock {
    pub fn of(cluster: u32, fact: Fact) -> Self {
        Self::Cluster(cluster, Arc::new([fact]))
    }

    #[inline]
    fn facts(&self, cluster: u32) -> &[Fact] {
        let (mut node, mut depth) = (self, 0);
        loop {
            match node {
                Self::Cluster(number, facts) if *number == cluster => return facts,
                Self::Branch(children) => {
                    (node, depth) = (&children[digit(cluster, depth)], depth + 1)
                }
                _ => return &[],
            }
        }
    }

    /// Returns the time before which all own accesses of a block's threads are known.
    pub fn block_time(&self, cluster: u32, rank: usize) -> u32 {
        block_time(self.facts(cluster), rank)
    }

    /// Returns the latest time that is known of a cluster, and whether no other cluster is known at all.
    pub fn horizon(&self, cluster: u32) -> (u32, bool) {
        let is_alone = matches!(self, Self::Empty)
            || matches!(self, Self::Cluster(number, _) if *number == cluster);
        (self.facts(cluster).iter().map(|fact| fact.time).max().unwrap_or(0), is_alone)
    }

    /// Returns the lanes of an agent whose accesses at `time` are known to have happened.
    #[inline]
    pub fn lanes_known(&self, cluster: u32, agent: Agent, time: u32) -> Mask {
        let facts = self.facts(cluster);
        if facts.is_empty() {
            return 0;
        }
        if agent.stream == Agent::THREADS && time < block_time(facts, agent.rank()) {
            return Mask::MAX;
        }
        facts_of(facts, agent)
            .filter(|fact| time < fact.time)
            .fold(0, |lanes, fact| lanes | fact.lanes)
    }

    /// Adds all that another clock knows.
    #[inline]
    pub fn join(&mut self, other: &Self) {
        if self != other && *other != Self::Empty {
            *self = self.joined(other, 0);
        }
    }

    /// If one clock covers the other, the result shares its nodes, so that later joins end early.
    fn joined(&self, other: &Self, depth: u32) -> Self {
        match (self, other) {
            (Self::Empty, whole) | (whole, Self::Empty) => whole.clone(),
            _ if self == other => self.clone(),
            (Self::Cluster(number, one), Self::Cluster(same, two)) if number == same => {
                match merged(one, two) {
                    facts if facts == **two => other.clone(),
                    facts if facts == **one => self.clone(),
                    facts => Self::Cluster(*number, facts.into()),
                }
            }
            _ => {
                let children = std::array::from_fn(|index| {
                    self.child(index, depth).joined(other.child(index, depth), depth + 1)
                });
                let is_whole = |it: &&Self| matches!(it, Self::Branch(own) if **own == children);
                [other, self]
                    .into_iter()
                    .find(is_whole)
                    .cloned()
                    .unwrap_or_else(|| Self::Branch(Arc::new(children)))
            }
        }
    }

    fn child(&self, index: usize, depth: u32) -> &Self {
        match self {
            Self::Branch(children) => &children[index],
            Self::Cluster(number, _) if digit(*number, depth) == index => self,
            _ => &Self::Empty,
        }
    }
}

/// What synchronisation passes from one thread to another.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Knowledge {
    pub all: Clock,
    /// The part that came before a fence to the asynchronous proxy.
    pub fenced: Clock,
}

impl Knowledge {
    pub fn join(&mut self, other: &Self) {
        self.all.join(&other.all);
        self.fenced.join(&other.fenced);
    }

    pub fn is_empty(&self) -> bool {
        self.all == Clock::Empty
    }
}

/// Knowledge only grows, and changes nothing that threads do, so it is no part of a spinning cluster's state.
impl std::hash::Hash for Knowledge {
    fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_knows_just_what_its_facts_say() {
        let mut random = fastrand::Rng::with_seed(1);
        let agent = |random: &mut fastrand::Rng| {
            Agent::new(random.usize(..2), random.usize(..2), random.u8(..2))
        };
        let mut clocks = vec![(Clock::Empty, Vec::new()); 4];
        for _ in 0..400 {
            let (cluster, time) = (random.u32(..20) * 4, random.u32(..50));
            let fact = match random.u8(..8) {
                0 => Fact { agent: Agent::block(random.usize(..2)), lanes: Mask::MAX, time },
                _ => Fact { agent: agent(&mut random), lanes: random.u32(1..16), time },
            };
            let (other, facts) = if random.bool() {
                clocks[random.usize(..4)].clone()
            } else {
                (Clock::of(cluster, fact), vec![(cluster, fact)])
            };
            let (clock, listed) = &mut clocks[random.usize(..4)];
            clock.join(&other);
            listed.extend(facts.iter().filter(|it| !listed.contains(it)).collect::<Vec<_>>());
            let asked = agent(&mut random);
            let applies = |it: &Fact| {
                it.agent == asked || (asked.stream == 0 && it.agent == Agent::block(asked.rank()))
            };
            let telling = listed
                .iter()
                .filter(|(number, it)| *number == cluster && applies(it) && time < it.time);
            assert_eq!(
                clock.lanes_known(cluster, asked, time),
                telling.fold(0, |lanes, (_, it)| lanes | it.lanes)
            );
        }
    }
}
