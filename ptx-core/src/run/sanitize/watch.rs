//! Where the sanitizer learns of accesses: each gets a stamp, and strong ones pass clocks on.

use super::clock::Agent;
use super::order::{Order, level};
use super::races::Touch;
use super::stamp::{Kind, Stamp};
use crate::instruction::view::memory::Direction;
use crate::run::error::Outcome;
use crate::run::lock::lock;
use crate::run::machine::locate::Memory;
use crate::run::memory::access::Completion;
use crate::run::memory::address::Window;
use crate::run::row::each;

impl Memory<'_> {
    /// Returns the stamp of an access, without its bytes, and without its lane unless that numbers a barrier.
    pub(super) fn stamp(self, order: &mut Order, Touch { access, site, .. }: &Touch<'_>) -> Stamp {
        let sites = &self.grid.findings.sites;
        let number = *order.sites.entry(*site).or_insert_with(|| lock(sites).number_of(*site));
        let is_write = access.direction != Direction::Load;
        let (agent, lane) = match access.completion {
            Completion::AtOnce => (self.agent(), 0),
            Completion::Queue(queue) => (queue.agent(self.agent(), is_write), 0),
            Completion::Barrier(address) => order.signalling_agent(self.threads.rank, address),
        };
        let kind = match (is_write, access.is_strong()) {
            (true, true) => Kind::StrongWrite,
            (true, false) => Kind::Write,
            _ if agent.stream != Agent::THREADS => Kind::AsynchronousRead,
            _ if access.is_noncoherent => Kind::NoncoherentRead,
            _ => Kind::Read,
        };
        let reach = if access.is_strong() { level(access.scope) as u8 + 1 } else { 0 };
        let stamp = Stamp::new(order.cluster, order.now, number, agent, kind, reach).in_lane(lane);
        stamp.with(if access.is_in_async_proxy { Stamp::ASYNC_PROXY } else { 0 })
    }

    /// Tells the sanitizer, which must be on, of accesses that have just been made.
    #[inline]
    pub(crate) fn watch(self, touch: &Touch<'_>) -> Outcome {
        let region = &touch.reach.region;
        // Nothing races on a thread's own stack, or on what nothing can write.
        if region.window == Window::Local || !region.is_writable || touch.bytes == 0 {
            return Ok(());
        }
        self.watch_racing(&mut self.cluster.order.borrow_mut(), touch)
    }

    fn watch_racing(self, order: &mut Order, touch: &Touch<'_>) -> Outcome {
        let (access, lanes) = (touch.access, touch.reach.lanes);
        if !(access.synchronizes() && self.may_synchronize(order, access, lanes)) {
            return self.check(order, touch, lanes);
        }
        for lane in each(lanes) {
            if access.direction != Direction::Store {
                self.observe(order, access, touch.address(lane), lane);
            }
            self.check(order, touch, 1 << lane)?;
            if access.direction != Direction::Load {
                self.publish(order, access, touch.address(lane), lane);
            }
        }
        Ok(())
    }
}
