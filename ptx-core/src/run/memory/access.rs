//! What the tables say of an access, in the form that a step keeps.

use std::sync::Mutex;

use crate::instruction::view::memory::{Direction, MemoryAccess};
use crate::instruction::view::registers::Role;
use crate::run::define::head::Slot;
use crate::run::lock::lock;
use crate::run::sanitize::clock::Agent;
use crate::vocabulary::data_type::DataType;
use crate::vocabulary::memory::{MemoryOrdering, MemoryScope, MemorySpace};

/// A queue in which a thread's asynchronous work waits to complete.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Queue {
    number: u8,
    /// Whether the four warps of a warpgroup have it in common.
    pub(crate) is_of_warpgroup: bool,
}

/// The warps in a warpgroup.
pub(crate) const WARPGROUP: u16 = 4;

impl Queue {
    /// Returns the queue that the tables call `name`, unless they name too many.
    pub(crate) fn named(name: &'static str, is_of_warpgroup: bool) -> Option<Self> {
        static NAMES: Mutex<Vec<&str>> = Mutex::new(Vec::new());
        let mut names = lock(&NAMES);
        if !names.contains(&name) {
            names.push(name);
        }
        let index = names.iter().position(|it| *it == name)?;
        (index < usize::from(Agent::SIGNALLING / 2))
            .then_some(Self { number: index as u8, is_of_warpgroup })
    }

    /// Returns the stream of the queue's reads. That of its writes is the next.
    pub(crate) fn stream(self) -> u8 {
        2 * self.number + 1
    }

    /// Returns the agent that makes the reads or the writes of a warp's work in this queue.
    pub(crate) fn agent(self, warp: Agent, is_write: bool) -> Agent {
        let first =
            if self.is_of_warpgroup { warp.warp / WARPGROUP * WARPGROUP } else { warp.warp };
        Agent { warp: first, stream: self.stream() + u8::from(is_write) }
    }
}

/// How a thread learns that an access is complete.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Completion {
    /// It is complete before the thread's next access.
    AtOnce,
    /// By a wait for a queue.
    Queue(Queue),
    /// By a phase of the `mbarrier` at this shared address: see [`Warp::complete`](crate::run::define::Warp::complete).
    Barrier(u32),
}

impl Completion {
    /// Returns whether the lane in a stamp is part of a barrier's number.
    pub(crate) fn numbers_lanes(self) -> bool {
        matches!(self, Self::Barrier(_))
    }
}

/// How an instruction accesses memory through one of its operands.
///
/// The runner makes an asynchronous access at once, and the sanitizer holds the kernel to its completion.
#[derive(Clone, Copy, Debug)]
pub struct Access {
    /// The operand that holds the address.
    pub address: Slot,
    /// The state space of the address.
    pub space: MemorySpace,
    /// Which way data moves.
    pub direction: Direction,
    /// The power of two that the address must be a multiple of.
    pub alignment: u32,
    /// The ordering.
    pub ordering: MemoryOrdering,
    /// The threads with which a strong access can synchronise.
    pub scope: Option<MemoryScope>,
    /// When it is complete. The tables give a queue, and the step must give a barrier.
    pub completion: Completion,
    /// Whether it goes through the asynchronous proxy, which sees other writes only after a fence.
    pub is_in_async_proxy: bool,
    /// Whether it comes after all earlier work of the warp in its queue, with no wait between.
    pub is_pipelined: bool,
    /// Whether it reads through a cache that the kernel's own writes do not update.
    pub is_noncoherent: bool,
}

impl Access {
    pub(crate) fn new(address: Slot, described: &MemoryAccess<'_>, queue: Option<Queue>) -> Self {
        let alignment = described.alignment.and_then(|bytes| u32::try_from(bytes).ok());
        Self {
            address,
            alignment: alignment.filter(|bytes| bytes.is_power_of_two()).unwrap_or(1),
            ordering: described.ordering.unwrap_or(MemoryOrdering::Weak),
            scope: described.scope,
            completion: queue.map_or(Completion::AtOnce, Completion::Queue),
            ..Self::plain(described.space, described.direction)
        }
    }

    /// Describes a weak access of single bytes that no operand of a step leads to.
    pub fn plain(space: MemorySpace, direction: Direction) -> Self {
        Self {
            address: Slot::scalar("", DataType::U64, Role::Read),
            space,
            direction,
            alignment: 1,
            ordering: MemoryOrdering::Weak,
            scope: None,
            completion: Completion::AtOnce,
            is_in_async_proxy: false,
            is_pipelined: false,
            is_noncoherent: false,
        }
    }

    /// Returns whether the access is volatile, atomic or ordered, and so may race with others like it.
    #[inline]
    pub fn is_strong(&self) -> bool {
        self.ordering != MemoryOrdering::Weak
    }

    /// Returns whether the access can be part of a release or an acquire of its thread.
    #[inline]
    pub(crate) fn synchronizes(&self) -> bool {
        self.is_strong() && self.completion == Completion::AtOnce
    }

    /// Returns the word for the access in a message.
    pub(crate) fn noun(&self) -> &'static str {
        match self.direction {
            Direction::Load => "load",
            Direction::Store => "store",
            _ => "update",
        }
    }
}
