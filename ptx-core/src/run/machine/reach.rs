//! The lanes of an access that lie in one region, and the moves between their words and a row.

use std::hint::black_box;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::locate::Memory;
use crate::run::error::Outcome;
use crate::run::memory::access::Access;
use crate::run::memory::address::Window;
use crate::run::memory::storage::{Region, word_mask};
use crate::run::row::{LANES, Mask, Row, Simd, each, first, lanes_where};

/// The lanes of a step whose addresses lie in one region.
pub(crate) struct Reach<'a> {
    pub region: Region<'a>,
    pub lanes: Mask,
    /// The offset of each lane's access. Other lanes repeat one of those, so all are in bounds.
    pub offsets: Row,
}

/// Inlined, this would build vectors word by word, which is slower than storing the words.
#[inline(never)]
fn gather_each(words: &[AtomicU32], indexes: &Row, row: &mut Row) {
    for (word, &index) in row.iter_mut().zip(indexes.iter()) {
        *word = words[index as usize].load(Relaxed);
    }
}

/// A block of 16 by 16 threads gives each half of a warp its own row of a matrix.
const HALF: usize = LANES / 2;

/// Returns the first index of each half of the lanes, if the others follow it in steps of `step`.
#[inline(always)]
fn runs(indexes: &Row, step: u32) -> Option<[usize; 2]> {
    // A compiler that sees which lanes these are treats them apart, and makes poor vector code.
    let starts = [black_box(indexes[0]), black_box(indexes[HALF])];
    let expected = |lane: usize| starts[lane / HALF].wrapping_add((lane % HALF) as u32 * step);
    let strays = Row::from_fn(|lane| indexes[lane] ^ expected(lane));
    (strays.union() == 0).then_some([starts[0] as usize, starts[1] as usize])
}

#[inline(always)]
fn read([low, high]: [&[AtomicU32; HALF]; 2]) -> Row {
    let mut row = Row::splat(0);
    for lane in 0..HALF {
        (row[lane], row[HALF + lane]) = (low[lane].load(Relaxed), high[lane].load(Relaxed));
    }
    row
}

impl Reach<'_> {
    /// Returns for each lane the index of the word that lies `further` bytes past its address.
    #[inline(always)]
    pub(super) fn indexes(&self, further: u32) -> Row {
        Row::from_fn(|lane| self.region.index(self.offsets[lane].wrapping_add(further), lane))
    }

    /// Returns how far that byte lies from the bottom of its word, in bits.
    #[inline(always)]
    pub(super) fn shift(&self, further: u32, lane: usize) -> u32 {
        self.offsets[lane].wrapping_add(further) % 4 * 8
    }

    #[inline(always)]
    fn consecutive(&self, indexes: &Row) -> Option<[&[AtomicU32; HALF]; 2]> {
        let (words, [low, high]) = (self.region.cells.words, runs(indexes, 1)?);
        Some([words.get(low..)?.first_chunk()?, words.get(high..)?.first_chunk()?])
    }

    #[inline(always)]
    pub(super) fn gather(&self, indexes: &Row, row: &mut Row) {
        let cells = self.region.cells;
        if let Some([low, high]) = runs(indexes, 0) {
            row[..HALF].fill(cells.load(low));
            row[HALF..].fill(cells.load(high));
        } else if let Some(halves) = self.consecutive(indexes) {
            *row = read(halves);
        } else {
            gather_each(cells.words, indexes, row);
        }
    }

    /// Fetches what the warp after the next one likely reads.
    ///
    /// One warp runs its whole loop before the next starts, in strides that the processor cannot foresee.
    #[inline(always)]
    pub(super) fn prefetch(&self, simd: Simd, bytes: u32) {
        if self.region.window == Window::Global {
            let (words, span) = (self.region.cells.words, LANES * bytes.div_ceil(4) as usize);
            let start = self.offsets[0] as usize / 4 + 2 * span;
            (start..start + span).step_by(16).for_each(|index| simd.prefetch(words, index));
        }
    }

    /// Stores the low `bytes` of each lane's value, and returns the lanes that changed memory.
    #[inline(always)]
    pub(super) fn scatter(&self, further: u32, values: &Row, bytes: u32) -> Mask {
        let (indexes, mut changed) = (self.indexes(further), 0);
        if let Some([low, high]) =
            self.consecutive(&indexes).filter(|_| bytes == 4 && self.lanes == Mask::MAX)
        {
            let old = read([low, high]);
            for lane in 0..HALF {
                low[lane].store(values[lane], Relaxed);
                high[lane].store(values[HALF + lane], Relaxed);
            }
            return lanes_where(|lane| old[lane] != values[lane]);
        }
        for lane in each(self.lanes) {
            let (shift, bits) = (self.shift(further, lane), word_mask(0, bytes as usize));
            let changed_bits = self.region.cells.store(
                indexes[lane] as usize,
                values[lane] << shift,
                bits << shift,
            );
            changed |= Mask::from(changed_bits != 0) << lane;
        }
        changed
    }
}

/// The addresses of a warp: the low and the high word of a register, plus a constant.
#[derive(Clone, Copy)]
pub(super) struct Addresses<'a> {
    pub low: &'a Row,
    pub high: &'a Row,
    pub constant: u64,
}

impl Addresses<'_> {
    #[inline(always)]
    fn of(self, lane: usize) -> u64 {
        (u64::from(self.low[lane]) | u64::from(self.high[lane]) << 32).wrapping_add(self.constant)
    }

    /// Returns each lane's offset in the region in which `lane` has `offset`, and a row that is zero
    /// in the lanes whose offset is aligned and at most `last`.
    #[inline(always)]
    fn offsets(self, lane: usize, offset: u32, last: u32, alignment: u32) -> (Row, Row) {
        let Self { low, high, .. } = self;
        let (base, upper) = (low[lane], high[lane]);
        // How far the low word may differ each way, without leaving the region or wrapping around.
        let (below, above) = (offset.min(base), (last - offset).min(!base));
        let span = below + above;
        // With comparisons, this would not become vector code.
        let strays = Row::from_fn(|other| {
            let past = low[other].wrapping_sub(base - below).max(span) ^ span;
            (high[other] ^ upper) | ((low[other] ^ base) & (alignment - 1)) | past
        });
        (Row::from_fn(|other| low[other].wrapping_add(offset.wrapping_sub(base))), strays)
    }
}

impl<'a> Memory<'a> {
    /// Takes from `lanes` the first one and all others whose access lies in the same region.
    #[inline(always)]
    pub(super) fn next_reach(
        self,
        access: &Access,
        addresses: Addresses<'_>,
        bytes: u32,
        lanes: &mut Mask,
    ) -> Outcome<Reach<'a>> {
        let lane = first(*lanes);
        let (region, offset) = self.locate(access, addresses.of(lane), bytes, lane)?;
        let (mut offsets, strays) =
            addresses.offsets(lane, offset, region.size - bytes, access.alignment);
        let mut fitting = *lanes;
        if strays.union() != 0 {
            fitting &= lanes_where(|other| strays[other] == 0);
            offsets.blend(!fitting, &Row::splat(offset));
        }
        *lanes &= !fitting;
        Ok(Reach { region, lanes: fitting, offsets })
    }

    /// Returns the reach of all lanes, if they lie in one allocation, parameter or shared variable and have no fault.
    #[inline(always)]
    pub(super) fn whole_reach(
        self,
        access: &Access,
        addresses: Addresses<'_>,
        bytes: u32,
    ) -> Option<Reach<'a>> {
        // A compiler that knows the lane treats it apart, and makes poor vector code.
        let lane = black_box(0) % LANES;
        let (region, offset) = self.locate_common(access, addresses.of(lane), bytes)?;
        let (offsets, strays) =
            addresses.offsets(lane, offset, region.size - bytes, access.alignment);
        (strays.union() == 0).then_some(Reach { region, lanes: Mask::MAX, offsets })
    }
}
