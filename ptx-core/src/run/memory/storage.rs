//! The bytes behind addresses.
//!
//! They are atomic words, because the host's threads share global memory and kernels may race on it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU32};

use zerocopy::FromZeros;

use super::address::Window;
use crate::base::diagnostic::Code;
use crate::lex::name::Name;
use crate::run::error::RunError;
use crate::run::row::{LANES, Row, Simd};

/// Zeroed memory, which costs nothing until it is touched.
#[derive(Default)]
pub(crate) struct Storage {
    pub words: Box<[AtomicU32]>,
    /// For each word, a bit for each byte that has been written. Empty if that is not tracked.
    pub written: Box<[AtomicU8]>,
}

impl Storage {
    pub fn new(bytes: usize, tracks_writes: bool) -> Result<Self, RunError> {
        let count = bytes.div_ceil(4);
        let words = FromZeros::new_box_zeroed_with_elems(count);
        let written = FromZeros::new_box_zeroed_with_elems(if tracks_writes { count } else { 0 });
        match (words, written) {
            (Ok(words), Ok(written)) => Ok(Self { words, written }),
            _ => {
                Err(RunError::plain(Code::Limit, format!("the host has no room for {bytes} bytes")))
            }
        }
    }

    /// Returns the words from an index on.
    #[inline]
    pub fn cells_from(&self, index: usize) -> Cells<'_> {
        let words = self.words.get(index..).unwrap_or_default();
        Cells { words, written: self.written.get(index..).unwrap_or_default() }
    }
}

/// Borrowed [`Storage`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Cells<'a> {
    pub words: &'a [AtomicU32],
    pub written: &'a [AtomicU8],
}

/// Returns a word with all bits of the bytes that the low four bits of `bytes` stand for.
#[inline]
pub(crate) fn bits_of_bytes(bytes: u8) -> u32 {
    (u32::from(bytes & 0xF).wrapping_mul(0x0020_4081) & 0x0101_0101) * 0xFF
}

/// Returns a bit for each byte of `bits` that is not zero.
#[inline]
pub(crate) fn bytes_of_bits(bits: u32) -> u8 {
    (0..4).map(|byte| u8::from(bits >> (8 * byte) & 0xFF != 0) << byte).sum()
}

impl Cells<'_> {
    #[inline(always)]
    pub fn load(&self, index: usize) -> u32 {
        self.words[index].load(Relaxed)
    }

    /// Sets the `bits` of a word to those of `value`, and returns the bits that changed.
    #[inline(always)]
    pub fn store(&self, index: usize, value: u32, bits: u32) -> u32 {
        let word = &self.words[index];
        let changed = (word.load(Relaxed) ^ value) & bits;
        if bits == u32::MAX {
            word.store(value, Relaxed);
        } else if changed != 0 {
            // Another thread of the host may be storing to the same word, even to the same bits.
            word.update(Relaxed, Relaxed, |old| old & !bits | value & bits);
        }
        changed
    }

    /// Returns the bits of a word that nothing has written.
    #[inline]
    pub fn unwritten(&self, index: usize) -> u32 {
        self.written.get(index).map_or(0, |bytes| bits_of_bytes(!bytes.load(Relaxed)))
    }

    /// Returns whether every byte of these words has been written.
    #[inline(always)]
    pub fn are_written(&self, indexes: &Row) -> bool {
        let bytes = |&index: &u32| self.written[index as usize].load(Relaxed);
        self.written.is_empty() || indexes.iter().map(bytes).fold(0xF, |all, it| all & it) == 0xF
    }

    /// Notes that the `bits` of a word were stored to, with a value whose `unwritten` bits are unknown.
    #[inline]
    pub fn mark(&self, index: usize, bits: u32, unwritten: u32) {
        let Some(written) = self.written.get(index) else { return };
        if bits == u32::MAX && unwritten == 0 {
            return written.store(0xF, Relaxed);
        }
        let (stored, known) = (bytes_of_bits(bits), !bytes_of_bits(unwritten));
        if (written.load(Relaxed) ^ known) & stored != 0 {
            written.update(Relaxed, Relaxed, |old| old & !stored | known & stored);
        }
    }
}

/// What messages call a region.
#[derive(Clone, Copy)]
pub(crate) enum RegionName<'a> {
    Variable(&'a Name),
    Described(&'static str),
    /// The allocation with this number. Its name is looked up only for a message.
    Allocation(usize),
}

/// A variable or an allocation: the bytes that one pointer may reach.
#[derive(Clone, Copy)]
pub(crate) struct Region<'a> {
    pub name: RegionName<'a>,
    pub window: Window,
    /// The address of the first byte: a 32-bit one, unless the window is the global one.
    pub start: u64,
    /// The size, which is 0 once it is freed.
    pub size: u32,
    pub is_freed: bool,
    pub is_writable: bool,
    /// The words from the first byte on. A stack has one for each lane in turn.
    pub cells: Cells<'a>,
}

impl<'a> Region<'a> {
    #[inline]
    pub fn new(
        name: RegionName<'a>,
        window: Window,
        start: u64,
        size: u32,
        cells: Cells<'a>,
    ) -> Self {
        let is_writable = !matches!(window, Window::Const | Window::Param);
        Self { name, window, start, size, is_freed: false, is_writable, cells }
    }

    /// Returns the region as it is after it was freed.
    pub fn freed(self) -> Self {
        Self { size: 0, is_freed: true, ..self }
    }

    /// Returns the offset of an address, if the region holds `bytes` from there on.
    #[inline]
    pub fn offset_of(&self, address: u64, bytes: u64) -> Option<u32> {
        let offset = match self.window {
            Window::Global => address.checked_sub(self.start)?,
            _ => u64::from(address as u32).checked_sub(self.start)?,
        };
        (offset.checked_add(bytes)? <= self.size.into()).then_some(offset as u32)
    }

    /// Returns the index among the cells of the word at an offset.
    #[inline(always)]
    pub fn index(&self, offset: u32, lane: usize) -> u32 {
        if self.window == Window::Local {
            offset / 4 * LANES as u32 + lane as u32
        } else {
            offset / 4
        }
    }

    /// Fetches what a later warp likely reads, if this one reads `bytes` in each lane from `offset` on.
    ///
    /// One warp runs its whole loop before the next starts, in strides that the processor cannot foresee.
    #[inline(always)]
    pub fn prefetch(&self, simd: Simd, offset: u32, bytes: u32) {
        if self.window == Window::Global {
            let span = LANES * bytes.div_ceil(4) as usize;
            let start = offset as usize / 4 + 2 * span;
            for line in 0..span / 16 {
                simd.prefetch(self.cells.words, start + 16 * line);
            }
        }
    }

    /// Calls `visit` with each word that holds some of `length` bytes: its index, the position of the
    /// first such byte in the word, and their positions among all the bytes.
    #[inline]
    fn for_each_word(
        &self,
        (offset, lane): (u32, usize),
        length: usize,
        mut visit: impl FnMut(usize, usize, std::ops::Range<usize>),
    ) {
        let mut done = 0;
        while done < length {
            let at = offset + done as u32;
            let end = length.min(done + 4 - at as usize % 4);
            visit(self.index(at, lane) as usize, at as usize % 4, done..end);
            done = end;
        }
    }

    /// Copies out bytes that the region holds, and returns whether all of them had been written.
    pub fn read(&self, offset: u32, lane: usize, bytes: &mut [u8]) -> bool {
        let mut unwritten = 0;
        self.for_each_word((offset, lane), bytes.len(), |index, first, range| {
            unwritten |= self.cells.unwritten(index) & word_mask(first, range.len());
            let word = (self.cells.load(index) >> (8 * first)).to_le_bytes();
            match &mut bytes[range] {
                whole @ [_, _, _, _] => whole.copy_from_slice(&word),
                part => part.iter_mut().zip(word).for_each(|(byte, value)| *byte = value),
            }
        });
        unwritten == 0
    }

    /// Copies in bytes that the region holds, and returns whether any changed.
    pub fn write(&self, offset: u32, lane: usize, bytes: &[u8], are_written: bool) -> bool {
        let mut changed = 0;
        self.for_each_word((offset, lane), bytes.len(), |index, first, range| {
            let bits = word_mask(first, range.len());
            let word = match bytes[range] {
                [a, b, c, d] => u32::from_le_bytes([a, b, c, d]),
                ref part => part.iter().rev().fold(0, |high, &byte| high << 8 | u32::from(byte)),
            };
            changed |= self.cells.store(index, word << (8 * first), bits);
            self.cells.mark(index, bits, if are_written { 0 } else { bits });
        });
        changed != 0
    }
}

/// Returns the bits of `count` bytes of a word, from byte `first` on.
#[inline(always)]
pub(crate) fn word_mask(first: usize, count: usize) -> u32 {
    u32::MAX >> (32 - 8 * count) << (8 * first)
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn two_threads_that_store_the_same_byte_leave_it_stored() {
        let (storage, start) = (Storage::new(1 << 20, true).unwrap(), Barrier::new(2));
        let cells = storage.cells_from(0);
        let store_all = || {
            start.wait();
            for index in 0..cells.words.len() {
                cells.store(index, 0x100, 0xFF00);
                cells.mark(index, 0xFF00, 0);
            }
        };
        std::thread::scope(|scope| {
            scope.spawn(store_all);
            store_all();
        });
        for index in 0..cells.words.len() {
            assert_eq!((cells.load(index), cells.unwritten(index)), (0x100, !0xFF00));
        }
    }
}
