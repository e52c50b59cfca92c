//! The state of one warp: where its lanes are, and their frames.

use crate::analysis::index::entity::EntityId;
use crate::run::memory::storage::Storage;
use crate::run::row::{Mask, Row};
use crate::run::sanitize::held::Held;
use crate::run::sanitize::unwritten::Unwritten;

/// The registers of one activation of a function.
#[derive(Default)]
pub(crate) struct Registers {
    pub rows: Vec<Row>,
    pub unwritten: Unwritten,
    pub held: Held,
}

/// One activation of a function, by the lanes that called it together.
pub(crate) struct Frame {
    pub function: EntityId,
    pub registers: Registers,
    /// The lanes that have neither returned nor exited.
    pub lanes: Mask,
    /// The caller's frame, and the step of the call.
    pub caller: Option<(usize, u32)>,
    pub depth: u32,
    /// The offset of its variables on the stack.
    pub base: u32,
    /// For each lane, the offset after its variables and what `alloca` gave.
    pub top: Row,
    /// The bytes that its registers and those of its callers count for against the limit of the stack.
    pub saved_bytes: u32,
    /// The first and last step of the loops that it went round since the cluster fell idle.
    pub looped: Option<(u32, u32)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum State {
    Ready,
    /// It waits or spins, and runs again once no other group of the warp can.
    Yielded,
    /// It waits for other lanes to reach its step.
    Meeting,
}

/// Lanes that are at the same step of the same frame.
#[derive(Clone, Copy, Hash)]
pub(crate) struct Group {
    pub lanes: Mask,
    pub frame: usize,
    pub step: u32,
    pub state: State,
}

#[derive(Default)]
pub(crate) struct Threads {
    /// The rank of the warp's block in its cluster.
    pub rank: usize,
    /// The number of the warp in its block.
    pub index: usize,
    pub has_started: bool,
    pub groups: Vec<Group>,
    /// Frames with no lanes left are free.
    pub frames: Vec<Frame>,
    /// Local memory, with a row for each word.
    pub stack: Storage,
    /// How long one group has kept others from running.
    pub stalls: u32,
}

impl Threads {
    #[inline]
    pub fn has_ended(&self) -> bool {
        self.has_started && self.groups.is_empty()
    }

    /// Adds lanes to the group at their place, or as a new one.
    #[inline]
    pub fn add(&mut self, new: Group) {
        if new.lanes == 0 {
            return;
        }
        match self
            .groups
            .iter_mut()
            .find(|group| (group.frame, group.step) == (new.frame, new.step))
        {
            Some(group) => {
                group.lanes |= new.lanes;
                group.state = group.state.min(new.state);
            }
            None => self.groups.push(new),
        }
    }

    /// Takes out the group to run, and gives the step at which it would meet another.
    ///
    /// Callees come before their callers and earlier steps before later ones, so that lanes rejoin.
    #[inline]
    pub fn take_ready(&mut self) -> Option<(Group, u32)> {
        let ready = self.groups.iter().enumerate().filter(|(_, group)| group.state == State::Ready);
        let (index, _) = ready.min_by_key(|(_, it)| (!self.frames[it.frame].depth, it.step))?;
        let group = self.groups.swap_remove(index);
        let later = self.groups.iter().filter(|it| it.frame == group.frame && it.step > group.step);
        Some((group, later.map(|it| it.step).min().unwrap_or(u32::MAX)))
    }

    /// Makes the groups in a state ready.
    pub fn wake(&mut self, state: State) {
        self.groups
            .iter_mut()
            .filter(|it| it.state == state)
            .for_each(|it| it.state = State::Ready);
    }
}
