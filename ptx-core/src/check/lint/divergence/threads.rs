//! Sets of the threads of one block.

use std::ops::{BitAnd, BitOr, Not};

/// A mask of lanes for each warp.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Threads([u32; 32]);

impl Threads {
    pub const NONE: Self = Self([0; 32]);

    /// Returns those of the first `count` threads that pass `test`.
    pub fn among(count: usize, test: impl Fn(usize) -> bool) -> Self {
        let mut threads = Self::NONE;
        for thread in 0..count {
            threads.0[thread / 32] |= u32::from(test(thread)) << (thread % 32);
        }
        threads
    }

    pub fn contains(&self, thread: usize) -> bool {
        self.0[thread / 32] >> (thread % 32) & 1 != 0
    }

    /// Returns a thread of each set, such that both are in one group of `warps` warps.
    pub fn pair_with(&self, others: &Self, warps: usize) -> Option<[usize; 2]> {
        let first = |masks: &[u32]| {
            let warp = masks.iter().position(|&mask| mask != 0)?;
            Some(32 * warp + masks[warp].trailing_zeros() as usize)
        };
        let mut groups = self.0.chunks(warps).zip(others.0.chunks(warps)).enumerate();
        groups.find_map(|(group, (ours, theirs))| {
            Some([first(ours)?, first(theirs)?].map(|thread| 32 * warps * group + thread))
        })
    }

    /// Returns a thread of this set, and one of `others` in its warp that its mask names.
    pub fn pair_in_mask(&self, others: &Self, mask: impl Fn(usize) -> u32) -> Option<[usize; 2]> {
        (0..32 * self.0.len()).filter(|&thread| self.contains(thread)).find_map(|thread| {
            let named = mask(thread) & others.0[thread / 32];
            (named != 0).then(|| [thread, thread / 32 * 32 + named.trailing_zeros() as usize])
        })
    }
}

impl BitAnd for Threads {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|warp| self.0[warp] & other.0[warp]))
    }
}

impl BitOr for Threads {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        !(!self & !other)
    }
}

impl Not for Threads {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|mask| !mask))
    }
}
