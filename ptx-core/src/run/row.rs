//! A register as a row of 32 lanes, and sets of lanes.

use std::hint::black_box;
use std::ops::{Deref, DerefMut};

/// The number of threads in a warp.
pub const LANES: usize = 32;

/// A set of lanes, with lane 0 in the lowest bit.
pub type Mask = u32;

/// One 32-bit word for each lane.
///
/// A wider value takes several rows, the lowest word first. A narrower one lies in the low bits,
/// and a predicate is 0 or 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(align(64))]
pub struct Row(pub [u32; LANES]);

/// The row that takes the results which an instruction throws away.
pub(crate) const SINK: u32 = 0;
/// The row that is always zero.
pub(crate) const ZERO: u32 = 1;

/// Returns the number of rows that a value of this width takes.
#[inline(always)]
pub(crate) const fn rows_for(bits: u32) -> usize {
    bits.div_ceil(32) as usize
}

/// Returns the lanes of a set, in rising order.
#[inline(always)]
pub fn each(mut lanes: Mask) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| first(lanes))?;
        lanes &= lanes - 1;
        Some(lane)
    })
}

/// Returns the lowest lane of a set, or 0 if it is empty.
#[inline(always)]
pub fn first(lanes: Mask) -> usize {
    lanes.trailing_zeros() as usize % LANES
}

/// Returns the lanes for which `test` holds.
#[inline(always)]
pub fn lanes_where(test: impl Fn(usize) -> bool) -> Mask {
    let mut lanes = 0;
    for (lane, bit) in LANE_BITS.iter().enumerate() {
        lanes |= bit & u32::from(test(lane)).wrapping_neg();
    }
    lanes
}

const LANE_BITS: [u32; LANES] = {
    let (mut bits, mut lane) = ([0; LANES], 0);
    while lane < LANES {
        bits[lane] = 1 << lane;
        lane += 1;
    }
    bits
};

impl Row {
    /// Returns the row with `word` in every lane.
    #[inline(always)]
    pub const fn splat(word: u32) -> Self {
        Self([word; LANES])
    }

    /// Returns the row with `word(lane)` in each lane.
    #[inline(always)]
    pub fn from_fn(mut word: impl FnMut(usize) -> u32) -> Self {
        let mut row = Self::splat(0);
        for lane in 0..LANES {
            row[lane] = word(lane);
        }
        row
    }

    /// Returns the lanes in which this predicate is true.
    #[inline(always)]
    pub fn mask(&self) -> Mask {
        lanes_where(|lane| self[lane] & 1 != 0)
    }

    /// Returns the bits that are set in any lane.
    #[inline(always)]
    pub(crate) fn union(&self) -> u32 {
        self.iter().fold(0, |bits, word| bits | word)
    }

    /// Takes the words of `new` in `lanes`, and keeps the others.
    #[inline(always)]
    pub fn blend(&mut self, lanes: Mask, new: &Self) {
        if lanes == Mask::MAX {
            *self = *new;
            return;
        }
        // Without this, the compiler would blend with masked stores, which are slow on many processors.
        let zero = black_box(0);
        let taken = |lane: usize| u32::from(lanes & LANE_BITS[lane] != 0).wrapping_neg();
        *self = Self::from_fn(|lane| self[lane] ^ (self[lane] ^ new[lane]) & taken(lane) ^ zero);
    }
}

impl Deref for Row {
    type Target = [u32; LANES];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Row {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// The vector instructions of the host's processor.
#[derive(Clone, Copy, Default)]
pub struct Simd(pulp::Arch);

impl Simd {
    /// Runs `work`, compiled for these instructions. Mark the closure `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        self.0.dispatch(work)
    }

    /// Asks for an element to be brought into the cache. It need not exist.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    pub(crate) fn prefetch<T>(self, elements: &[T], index: usize) {
        #[cfg(target_arch = "x86_64")]
        {
            let sse = match self.0 {
                pulp::Arch::V3(simd) => simd.sse,
                pulp::Arch::V4(simd) => simd.sse,
                _ => return,
            };
            let address = elements.as_ptr().wrapping_add(index).cast();
            sse._mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(address);
        }
    }
}
