//! What all threads of a launch share.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::HashMap;

use crate::analysis::index::entity::EntityId;
use crate::run::kernel::{Kernel, SharedLayout};
use crate::run::launch::{Launch, Shape};
use crate::run::memory::address::{self, Window};
use crate::run::memory::heap::Heap;
use crate::run::memory::storage::{Cells, Region, RegionName, Storage};
use crate::run::program::Program;
use crate::run::row::Simd;
use crate::run::sanitize::findings::Findings;

/// The made-up GPU has this many multiprocessors, each with room for this many warps.
pub(crate) const MULTIPROCESSORS: u32 = 128;
pub(crate) const RESIDENT_WARPS: u32 = 64;

/// A piece of global memory.
pub(crate) struct Allocation {
    /// `None` once it is freed, and for an array that is lent.
    pub storage: Option<Storage>,
    pub size: u32,
    pub is_writable: bool,
}

impl Allocation {
    /// Returns the region of the allocation with this number. `lent` stands in for its storage.
    #[inline(always)]
    pub fn region<'a>(&'a self, number: usize, lent: Option<Cells<'a>>) -> Region<'a> {
        let cells = lent.or_else(|| Some(self.storage.as_ref()?.cells_from(0)));
        let (name, start) = (RegionName::Allocation(number), address::of_allocation(number));
        let region = Region::new(name, Window::Global, start, self.size, cells.unwrap_or_default());
        if cells.is_some() {
            Region { is_writable: self.is_writable, ..region }
        } else {
            region.freed()
        }
    }
}

/// An array of the host that a launch uses in place.
pub(crate) struct Lent<'a> {
    pub number: usize,
    pub cells: Cells<'a>,
}

pub(crate) struct Grid<'a> {
    pub program: &'a Program<'a>,
    pub kernel: &'a Kernel,
    pub launch: &'a Launch<'a>,
    pub shape: Shape,
    pub shared: SharedLayout,
    pub parameters: Storage,
    pub allocations: &'a [Allocation],
    pub lent: Vec<Lent<'a>>,
    /// The address of the allocation of each `.global` and `.const` variable.
    pub variables: &'a HashMap<EntityId, u64>,
    pub heap: &'a Heap,
    /// The number of launches on the device before this one.
    pub number: u64,
    pub simd: Simd,
    /// Strong accesses to global memory hold this, which puts them in one order across the host's threads.
    pub strong_order: Mutex<()>,
    pub output: Mutex<String>,
    pub findings: Findings,
    /// The number of the first cluster that has neither started nor been cancelled.
    pub next_cluster: AtomicU64,
    pub finished_clusters: AtomicU64,
}

impl Grid<'_> {
    /// Returns the number of a cluster that no one else will start, if one is left.
    pub fn take_cluster(&self) -> Option<u64> {
        let count = self.shape.cluster_count();
        self.next_cluster.fetch_update(Relaxed, Relaxed, |it| (it < count).then(|| it + 1)).ok()
    }
}
