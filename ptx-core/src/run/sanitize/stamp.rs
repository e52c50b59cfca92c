//! The record of an access to a word, and the tables that keep such records.

use std::sync::Mutex;

use foldhash::HashMap;

use super::clock::Agent;

/// What an access does. Where there is no room for all, a later kind pushes out an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Read,
    /// A read through the cache that stores do not update.
    NoncoherentRead,
    AsynchronousRead,
    StrongWrite,
    Write,
}

/// Who accessed which bytes of a word, when and how. It has 14 bytes.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(2))]
pub(crate) struct Stamp {
    pub cluster: u32,
    pub time: u32,
    /// From the lowest bit: bytes (4), lane (5), warp (9), stream (5), kind (3), reach (2), three flags.
    fields: u32,
    /// The step, as its number in the launch's list.
    pub site: u16,
}

impl Stamp {
    /// It has replaced a write of the same value that it was not ordered with.
    pub const REPEATED: u32 = 1 << 28;
    /// It has pushed out a read that it was not ordered with.
    pub const CONTESTED: u32 = 1 << 29;
    /// The asynchronous proxy made it.
    pub const ASYNC_PROXY: u32 = 1 << 30;

    /// `reach` is 0 for a weak access, and else 1 for a block, 2 for a cluster and 3 for the grid.
    pub fn new(cluster: u32, time: u32, site: u16, agent: Agent, kind: Kind, reach: u8) -> Self {
        let fields = u32::from(agent.warp) << 9
            | u32::from(agent.stream) << 18
            | (kind as u32) << 23
            | u32::from(reach) << 26;
        Self { cluster, time, fields, site }
    }

    /// Adds the lane, the bytes or a flag.
    #[inline]
    pub fn with(self, bits: u32) -> Self {
        Self { fields: self.fields | bits, ..self }
    }

    #[inline]
    pub fn in_lane(self, lane: usize) -> Self {
        self.with((lane as u32) << 4)
    }

    #[inline]
    pub fn has(self, flag: u32) -> bool {
        self.fields & flag != 0
    }

    /// Returns a bit for each byte. A vacant place has none.
    #[inline]
    pub fn bytes(self) -> u32 {
        self.fields & 0xF
    }

    #[inline]
    pub fn lane(self) -> usize {
        (self.fields >> 4 & 31) as usize
    }

    #[inline]
    pub fn agent(self) -> Agent {
        Agent { warp: (self.fields >> 9 & 0x1FF) as u16, stream: (self.fields >> 18 & 31) as u8 }
    }

    #[inline]
    pub fn kind(self) -> Kind {
        match self.fields >> 23 & 7 {
            0 => Kind::Read,
            1 => Kind::NoncoherentRead,
            2 => Kind::AsynchronousRead,
            3 => Kind::StrongWrite,
            _ => Kind::Write,
        }
    }

    #[inline]
    pub fn is_write(self) -> bool {
        self.kind() >= Kind::StrongWrite
    }

    #[inline]
    pub fn reach(self) -> u32 {
        self.fields >> 26 & 3
    }

    /// Returns the least reach that includes the threads of both accesses.
    #[inline]
    pub fn distance(self, other: Self) -> u32 {
        if self.cluster != other.cluster {
            3
        } else if self.agent().rank() != other.agent().rank() {
            2
        } else {
            1
        }
    }
}

/// The bytes of memory that a page of stamps is for.
pub(crate) const PAGE_BYTES: u64 = 256;

/// Pages are allocated this many at a time. An allocator would round a single one up by a seventh.
const SLAB_PAGES: usize = 18;

type Page<const DEPTH: usize> = [[Stamp; DEPTH]; PAGE_BYTES as usize / 4];

/// The last few accesses to each word that has been touched, by the number of its page.
#[derive(Default)]
pub(crate) struct Pages<const DEPTH: usize> {
    /// The position of each page in the slabs.
    positions: HashMap<u64, usize>,
    slabs: Vec<Vec<Page<DEPTH>>>,
}

impl<const DEPTH: usize> Pages<DEPTH> {
    /// Drops the stamps of some whole pages.
    pub fn forget(&mut self, address: u64, bytes: u64) {
        let numbers = address / PAGE_BYTES..(address + bytes) / PAGE_BYTES;
        numbers.for_each(|number| self.page(number).fill([Stamp::default(); DEPTH]));
    }

    #[inline]
    pub fn page(&mut self, number: u64) -> &mut Page<DEPTH> {
        let next = self.positions.len();
        let position = *self.positions.entry(number).or_insert(next);
        if position == next {
            if next.is_multiple_of(SLAB_PAGES) {
                self.slabs.push(Vec::with_capacity(SLAB_PAGES));
            }
            self.slabs[next / SLAB_PAGES].push([[Stamp::default(); DEPTH]; _]);
        }
        &mut self.slabs[position / SLAB_PAGES][position % SLAB_PAGES]
    }
}

/// The stamps of global memory: two for each word, which is seven times the memory itself.
#[derive(Default)]
pub(crate) struct GlobalPages([Mutex<Pages<2>>; 32]);

impl GlobalPages {
    #[inline]
    pub fn shard(&self, page: u64) -> &Mutex<Pages<2>> {
        &self.0[(page ^ page >> 5) as usize % self.0.len()]
    }
}
