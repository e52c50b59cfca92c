//! Moves between a row and the words of memory that its lanes access.

use std::hint::black_box;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use crate::run::row::{LANES, Mask, Row, lanes_where};

/// A block of 16 by 16 threads gives each half of a warp its own row of a matrix.
pub(crate) const HALF: usize = LANES / 2;

/// A row in which each half of the lanes counts on from its own start, in equal steps that may wrap.
#[derive(Clone, Copy)]
pub(crate) struct Strides {
    pub starts: [u32; 2],
    pub step: u32,
}

impl Strides {
    #[inline(always)]
    pub fn of(row: &Row) -> Option<Self> {
        // A compiler that sees which lanes these are treats them apart, and makes poor vector code.
        let first = black_box(0) % (HALF - 1);
        let starts = [row[first], row[first + HALF]];
        let step = row[first + 1].wrapping_sub(row[first]);
        let lanes: &[u32; HALF] =
            black_box(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
        let mut strays = 0;
        for lane in 0..HALF {
            let stray = |half: usize| {
                row[half * HALF + lane] ^ starts[half].wrapping_add(step.wrapping_mul(lanes[lane]))
            };
            strays |= stray(0) | stray(1);
        }
        (strays == 0).then_some(Self { starts, step })
    }

    #[inline(always)]
    fn at(self, lane: usize) -> u32 {
        self.starts[lane / HALF].wrapping_add(self.step.wrapping_mul((lane % HALF) as u32))
    }

    /// Returns the words of each half of the lanes, if they are consecutive.
    #[inline(always)]
    fn runs(self, words: &[AtomicU32]) -> Option<[&[AtomicU32; HALF]; 2]> {
        let run = |half: usize| words.get(self.starts[half] as usize..)?.first_chunk();
        if self.step == 1 { Some([run(0)?, run(1)?]) } else { None }
    }
}

/// The index of the word that each lane accesses.
pub(crate) enum Pattern {
    Strided(Strides),
    Scattered(Row),
}

impl Pattern {
    #[inline(always)]
    pub fn of(indexes: &Row) -> Self {
        Strides::of(indexes).map_or(Self::Scattered(*indexes), Self::Strided)
    }

    #[inline(always)]
    fn for_each(&self, words: &[AtomicU32], mut visit: impl FnMut(usize, &AtomicU32)) {
        match self {
            Self::Strided(it) => {
                (0..LANES).for_each(|lane| visit(lane, &words[it.at(lane) as usize]))
            }
            Self::Scattered(it) => {
                (0..LANES).for_each(|lane| visit(lane, &words[it[lane] as usize]))
            }
        }
    }

    /// Loads the word of each lane.
    #[inline(always)]
    pub fn gather(&self, words: &[AtomicU32], row: &mut Row) {
        match *self {
            Self::Strided(Strides { starts: [low, high], step: 0 }) => {
                row[..HALF].fill(words[low as usize].load(Relaxed));
                row[HALF..].fill(words[high as usize].load(Relaxed));
            }
            Self::Strided(strides) if let Some(runs) = strides.runs(words) => read(runs, row),
            _ => read_each(self, words, row),
        }
    }

    /// Stores the word of each lane, and returns the lanes that changed memory.
    #[inline(always)]
    pub fn scatter(&self, words: &[AtomicU32], values: &Row) -> Mask {
        let mut old = Row::splat(0);
        match *self {
            Self::Strided(strides) if let Some(runs) = strides.runs(words) => {
                exchange(runs, values, &mut old);
            }
            _ => exchange_each(self, words, values, &mut old),
        }
        lanes_where(|lane| old[lane] != values[lane])
    }
}

// Inlined, the loops below would build vectors word by word, which is slower than storing the words.

#[inline(never)]
fn read([low, high]: [&[AtomicU32; HALF]; 2], row: &mut Row) {
    for lane in 0..HALF {
        (row[lane], row[HALF + lane]) = (low[lane].load(Relaxed), high[lane].load(Relaxed));
    }
}

#[inline(never)]
fn read_each(pattern: &Pattern, words: &[AtomicU32], row: &mut Row) {
    pattern.for_each(words, |lane, word| row[lane] = word.load(Relaxed));
}

#[inline(never)]
fn exchange(runs: [&[AtomicU32; HALF]; 2], values: &Row, old: &mut Row) {
    for lane in 0..LANES {
        old[lane] = replace(&runs[lane / HALF][lane % HALF], values[lane]);
    }
}

#[inline(never)]
fn exchange_each(pattern: &Pattern, words: &[AtomicU32], values: &Row, old: &mut Row) {
    pattern.for_each(words, |lane, word| old[lane] = replace(word, values[lane]));
}

/// A weak store need not be one step with the load of the old value, and `swap` is far slower.
#[inline(always)]
fn replace(word: &AtomicU32, value: u32) -> u32 {
    let old = word.load(Relaxed);
    word.store(value, Relaxed);
    old
}
