//! The queues in which a thread's asynchronous work waits to complete.

use super::parts::InstructionView;
use crate::instruction::rules::facts::Facts;
use crate::instruction::rules::meaning::Meaning;
use crate::instruction::rules::rule::Condition;

/// What an instruction does with a queue of its thread's asynchronous work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct QueueUse {
    /// The name of the queue, such as `cp_async` or `wgmma`.
    pub queue: &'static str,
    /// What happens to it.
    pub action: QueueAction,
}

/// What happens to a queue of asynchronous work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum QueueAction {
    /// The instruction adds its own work to the queue, uncommitted.
    Join,
    /// The uncommitted work becomes the newest group, which may be empty.
    Commit,
    /// The barrier that the instruction accesses gets an arrival once all work so far is complete.
    Track,
    /// The instruction waits for all the work, committed or not.
    Wait,
    /// The instruction waits for committed groups alone.
    WaitGroups {
        /// How many of the newest groups it does not wait for.
        pending: u32,
        /// Whether it waits only until their sources have been read, as with `.read`.
        only_reads: bool,
    },
}

impl Facts<'_, '_> {
    pub(super) fn queue(&self) -> Option<QueueUse> {
        self.stated(|meaning| {
            let (queue, action) = match *meaning {
                Meaning::Join(queue) | Meaning::Hold(_, queue) => (queue, QueueAction::Join),
                Meaning::Commit(queue) => (queue, QueueAction::Commit),
                Meaning::Track(queue) => (queue, QueueAction::Track),
                Meaning::Wait(queue) => (queue?, QueueAction::Wait),
                Meaning::WaitGroups(pending, queue) => {
                    // With a count that is not known, no group is sure to be complete.
                    let pending = self.amount(pending).and_then(|count| count.try_into().ok());
                    let only_reads = self.holds(&Condition::Has(".read")) == Some(true);
                    (
                        queue,
                        QueueAction::WaitGroups {
                            pending: pending.unwrap_or(u32::MAX),
                            only_reads,
                        },
                    )
                }
                _ => return None,
            };
            Some(QueueUse { queue, action })
        })
    }
}

impl InstructionView<'_> {
    /// Returns how the instruction starts, groups or waits for work in a queue.
    ///
    /// Work that signals its own `mbarrier`, as a bulk copy into shared memory does, is in no queue.
    pub fn queue(self) -> Option<QueueUse> {
        self.with_facts(|facts| facts.queue())?
    }

    /// Returns the queue's name if this is a fence for registers, or work that needs such a fence.
    ///
    /// `wgmma.fence` and `wgmma.mma_async` both give `wgmma`. [`is_fence`](Self::is_fence) tells them apart.
    pub fn register_fence(self) -> Option<&'static str> {
        let stated = |meaning: &Meaning| match *meaning {
            Meaning::RegisterFence(queue) => Some(queue),
            _ => None,
        };
        self.with_facts(|facts| facts.stated(stated))?
    }

    /// Returns whether the hardware stalls a use of this instruction's results until they are ready.
    ///
    /// That is so for `tcgen05.ld`, whose registers may be used with no explicit wait.
    pub fn is_interlocked(self) -> bool {
        self.with_facts(|facts| facts.states(|it| matches!(it, Meaning::Interlocked))) == Some(true)
    }
}
