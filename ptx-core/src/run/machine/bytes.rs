//! Accesses of one lane to any number of bytes, as copies and barriers make them.

use super::reach::Reach;
use super::warp::Warp;
use crate::run::error::Outcome;
use crate::run::memory::access::Access;
use crate::run::memory::address::Window;
use crate::run::memory::storage::Region;
use crate::run::row::{Mask, Row};
use crate::run::sanitize::races::Touch;
use crate::run::sanitize::stamp::PAGE_BYTES;

impl Warp<'_> {
    /// Reads bytes at an address for one lane, and returns whether all of them had been written.
    pub fn read(
        &self,
        access: &Access,
        lane: usize,
        address: u64,
        bytes: &mut [u8],
    ) -> Outcome<bool> {
        let (region, offset) = self.memory().locate(
            access,
            address,
            bytes.len().try_into().unwrap_or(u32::MAX),
            lane,
        )?;
        let _order = self.grid.order(access);
        let are_written = region.read(offset, lane, bytes);
        self.watch_range(access, region, lane, offset, bytes.len() as u32, false)
            .map(|()| are_written)
    }

    /// Writes bytes at an address for one lane. Unless `are_written`, they copy memory that nothing wrote.
    pub fn write(
        &mut self,
        access: &Access,
        lane: usize,
        address: u64,
        bytes: &[u8],
        are_written: bool,
    ) -> Outcome {
        let memory = self.memory();
        let (region, offset) =
            memory.locate(access, address, bytes.len().try_into().unwrap_or(u32::MAX), lane)?;
        let _order = self.grid.order(access);
        let has_changed = region.write(offset, lane, bytes, are_written);
        memory.note_change(region.window, has_changed);
        self.watch_range(access, region, lane, offset, bytes.len() as u32, has_changed)
    }

    /// Changes bytes at an address for one lane, as one atomic access. `change` also gets their window.
    pub fn modify(
        &mut self,
        access: &Access,
        lane: usize,
        address: u64,
        length: u32,
        change: impl FnOnce(Window, &mut [u8]),
    ) -> Outcome {
        let memory = self.memory();
        let (region, offset) = memory.locate(access, address, length, lane)?;
        let (_order, mut bytes) = (self.grid.order(access), vec![0; length as usize]);
        let are_written = region.read(offset, lane, &mut bytes);
        change(region.window, &mut bytes);
        let has_changed = region.write(offset, lane, &bytes, are_written);
        memory.note_change(region.window, has_changed);
        self.watch_range(access, region, lane, offset, length, has_changed)
    }

    /// Shows the sanitizer one lane's access of any length, a page at a time.
    #[inline]
    pub(super) fn watch_range(
        &self,
        access: &Access,
        region: Region<'_>,
        lane: usize,
        mut offset: u32,
        length: u32,
        has_changed: bool,
    ) -> Outcome {
        let end = offset + length;
        while self.grid.launch.sanitizes && offset < end {
            let in_page = (PAGE_BYTES - (region.start + u64::from(offset)) % PAGE_BYTES) as u32;
            let (reach, bytes) = (
                Reach { region, lanes: 1 << lane, offsets: Row::splat(offset) },
                in_page.min(end - offset),
            );
            self.memory().watch(&Touch {
                access,
                reach: &reach,
                bytes,
                changed: Mask::from(has_changed) << lane,
                site: self.site(),
            })?;
            offset += bytes;
        }
        Ok(())
    }
}
