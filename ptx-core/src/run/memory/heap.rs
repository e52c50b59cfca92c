//! The memory that a kernel gets from `malloc`.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};

use super::address::{HEAP, Window};
use super::storage::{Region, RegionName, Storage};
use crate::run::lock::lock;

/// The size of the heap, which is CUDA's default.
const HEAP_BYTES: u32 = 8 << 20;
/// Blocks are aligned to this, and have at least as much between them.
const GAP: u32 = 16;
const BASE: u64 = (HEAP as u64) << 32;

#[derive(Default)]
pub(crate) struct Heap {
    storage: OnceLock<Storage>,
    blocks: Mutex<Blocks>,
}

#[derive(Default)]
struct Blocks {
    /// The size of each block by its offset, or `None` once it is freed.
    sizes: BTreeMap<u32, Option<u32>>,
    /// Where the search for room starts. It moves on, so that freed memory stays unused for long.
    next: u32,
}

impl Blocks {
    fn find_room(&self, from: u32, size: u32) -> Option<u32> {
        let mut start = from;
        for (&offset, &taken) in self.sizes.range(from..) {
            if offset >= start + size + GAP {
                break;
            }
            start = taken.map_or(start, |taken| (offset + taken + GAP).next_multiple_of(GAP));
        }
        (start + size + GAP <= HEAP_BYTES).then_some(start)
    }
}

impl Heap {
    /// Returns the address of a new block, if there is room.
    pub fn allocate(&self, size: u64, tracks_writes: bool) -> Option<u64> {
        let size = u32::try_from(size).ok().filter(|&size| size <= HEAP_BYTES)?;
        let storage = self
            .storage
            .get_or_init(|| Storage::new(HEAP_BYTES as usize, true).unwrap_or_default());
        let mut blocks = lock(&self.blocks);
        let start = blocks.find_room(blocks.next, size).or_else(|| blocks.find_room(0, size))?;
        let words = storage.written.get(start as usize / 4..(start + size).div_ceil(4) as usize)?;
        words.iter().for_each(|bytes| bytes.store(if tracks_writes { 0 } else { 0xF }, Relaxed));
        blocks.next = (start + size + GAP).next_multiple_of(GAP);
        let reused = start..blocks.next;
        blocks.sizes.extract_if(reused, |_, _| true).for_each(drop);
        blocks.sizes.insert(start, Some(size));
        Some(BASE + u64::from(start))
    }

    /// Frees the block that starts at an address, and returns whether there is one.
    pub fn free(&self, address: u64) -> bool {
        let offset = address.checked_sub(BASE).and_then(|offset| u32::try_from(offset).ok());
        offset.and_then(|offset| lock(&self.blocks).sizes.get_mut(&offset)?.take()).is_some()
    }

    /// Counts every byte as written, after a launch that did not keep track.
    pub fn forget_writes(&self) {
        let Some(storage) = self.storage.get() else { return };
        for (&offset, size) in &lock(&self.blocks).sizes {
            let words = storage.written.iter().skip(offset as usize / 4);
            words
                .take(size.unwrap_or(0).div_ceil(4) as usize)
                .for_each(|it| it.store(0xF, Relaxed));
        }
    }

    /// Returns the last block that starts at or before an offset.
    pub fn region(&self, offset: u32) -> Option<Region<'_>> {
        let (start, size) =
            lock(&self.blocks).sizes.range(..=offset).next_back().map(|(at, size)| (*at, *size))?;
        let name = RegionName::Described("a block from `malloc`");
        let cells = self.storage.get()?.cells_from(start as usize / 4);
        let region =
            Region::new(name, Window::Global, BASE + u64::from(start), size.unwrap_or(0), cells);
        Some(if size.is_some() { region } else { region.freed() })
    }
}
