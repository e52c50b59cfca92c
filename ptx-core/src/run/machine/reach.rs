//! The lanes of an access that lie in one region, and where in it they lie.

use std::hint::black_box;

use super::locate::Memory;
use crate::run::error::Outcome;
use crate::run::memory::access::Access;
use crate::run::memory::pattern::{HALF, Pattern, Strides};
use crate::run::memory::storage::{Region, word_mask};
use crate::run::row::{LANES, Mask, Row, each, first, lanes_where};

/// The lanes of a step whose addresses lie in one region.
pub(crate) struct Reach<'a> {
    pub region: Region<'a>,
    pub lanes: Mask,
    /// The offset of each lane's access. Other lanes repeat one of those, so all are in bounds.
    pub offsets: Row,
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

    /// Stores the low `bytes` of each lane's value, and returns the lanes that changed memory.
    #[inline(always)]
    pub(super) fn scatter(&self, further: u32, values: &Row, bytes: u32) -> Mask {
        let (indexes, mut changed) = (self.indexes(further), 0);
        if bytes == 4 && self.lanes == Mask::MAX {
            return Pattern::of(&indexes).scatter(self.region.cells.words, values);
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

    /// Returns the words of a region in which lane 0 has `offset`, if the addresses are strided, and
    /// each offset is aligned and at most `last`. This is quicker than [`Self::offsets`].
    #[inline(always)]
    fn strides(self, lane: usize, offset: u32, last: u32, alignment: u32) -> Option<Strides> {
        let Strides { starts: [low, high], step } = Strides::of(self.low)?;
        let second = u32::try_from(i64::from(offset) + i64::from(high) - i64::from(low)).ok()?;
        let span = step.checked_mul(HALF as u32 - 1)?;
        let upper = self.high[lane];
        let fits = low.max(high).checked_add(span).is_some()
            && offset.max(second).checked_add(span)? <= last
            && (step | (low ^ high)) & (alignment.max(4) - 1) == 0
            && Row::from_fn(|other| self.high[other] ^ upper).union() == 0;
        fits.then_some(Strides { starts: [offset / 4, second / 4], step: step / 4 })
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

    /// Returns the region and the first word of each lane, if all lie in one allocation, parameter or
    /// shared variable and have no fault.
    #[inline(always)]
    pub(super) fn whole_reach(
        self,
        access: &Access,
        addresses: Addresses<'_>,
        bytes: u32,
    ) -> Option<(Region<'a>, u32, Pattern)> {
        // A compiler that knows the lane treats it apart, and makes poor vector code.
        let lane = black_box(0) % LANES;
        let (region, offset) = self.locate_common(access, addresses.of(lane), bytes)?;
        let (last, alignment) = (region.size - bytes, access.alignment);
        if let Some(strides) = addresses.strides(lane, offset, last, alignment) {
            return Some((region, offset, Pattern::Strided(strides)));
        }
        let (offsets, strays) = addresses.offsets(lane, offset, last, alignment);
        let indexes = Row::from_fn(|lane| offsets[lane] / 4);
        (strays.union() == 0).then_some((region, offset, Pattern::Scattered(indexes)))
    }
}
