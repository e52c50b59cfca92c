//! The tensor memory of a block: 128 lanes of 512 columns of words, allocated by columns.

use super::warp::Warp;
use crate::base::diagnostic::Code;
use crate::instruction::view::memory::Direction;
use crate::run::code::Site;
use crate::run::error::{Halt, Outcome};
use crate::run::memory::access::Access;
use crate::run::memory::address::{RANK_SHIFT, Window};
use crate::run::memory::storage::{Region, RegionName, Storage};
use crate::run::row::first;
use crate::vocabulary::memory::MemorySpace;

const LANES: u32 = 128;
const COLUMNS: u32 = 512;
/// The words of a column lie together, as a warp accesses them.
pub(crate) const COLUMN_BYTES: u32 = 4 * LANES;

/// A rectangle of a block's tensor memory.
#[derive(Clone, Copy, Debug)]
pub struct TensorArea {
    /// The rank of the block in its cluster.
    pub rank: usize,
    /// The first lane.
    pub lane: u32,
    /// The first column.
    pub column: u32,
    /// The number of lanes.
    pub lanes: u32,
    /// The number of columns.
    pub columns: u32,
}

/// The words of a [`TensorArea`], one lane after another.
#[derive(Clone, Debug, Default)]
pub struct TensorWords {
    /// The words.
    pub values: Vec<u32>,
    /// The bits of each that nothing wrote. It is empty if there are none.
    pub unwritten: Vec<u32>,
}

impl TensorWords {
    /// Returns `count` words of zero.
    pub fn zeros(count: usize) -> Self {
        Self { values: vec![0; count], unwritten: Vec::new() }
    }

    /// Returns the bits of a word that nothing wrote.
    #[inline]
    pub fn unwritten_at(&self, index: usize) -> u32 {
        self.unwritten.get(index).copied().unwrap_or(0)
    }

    /// Notes that nothing wrote some bits of a word.
    #[inline]
    pub fn add_unwritten(&mut self, index: usize, bits: u32) {
        if bits != 0 {
            self.unwritten.resize(self.values.len(), 0);
            self.unwritten[index] |= bits;
        }
    }
}

struct Allocation {
    columns: std::ops::Range<u32>,
    site: Site,
}

#[derive(Default)]
pub(crate) struct TensorMemory {
    storage: Storage,
    allocations: Vec<Allocation>,
    /// The step at which the block gave up its right to allocate.
    relinquished: Option<Site>,
}

impl TensorMemory {
    pub fn allocated_at(&self) -> Option<Site> {
        self.allocations.first().map(|allocation| allocation.site)
    }

    /// Returns the allocation that holds an offset, or else the first.
    pub fn region(&self, rank: usize, offset: u32) -> Option<Region<'_>> {
        let holder =
            self.allocations.iter().find(|it| it.columns.contains(&(offset / COLUMN_BYTES)));
        let columns = &holder.or(self.allocations.first())?.columns;
        let (name, offset) = (RegionName::Described("tensor memory"), columns.start * COLUMN_BYTES);
        let (start, size) =
            ((rank as u32) << RANK_SHIFT | offset, columns.len() as u32 * COLUMN_BYTES);
        let cells = self.storage.cells_from(offset as usize / 4);
        Some(Region::new(name, Window::Tensor, start.into(), size, cells))
    }
}

impl TensorArea {
    /// Returns the address of the area's part of each column, as the runner's accesses take it.
    fn addresses(self, thread: usize) -> Outcome<impl Iterator<Item = u64>> {
        let Self { rank, lane, column, lanes, columns } = self;
        if lane.saturating_add(lanes) > LANES || column.saturating_add(columns) > COLUMNS {
            let message = format!(
                "{lanes} lanes of {columns} columns from lane {lane}, column {column} on are outside tensor memory"
            );
            return Err(Halt::fault(Code::OutOfBounds, thread, message));
        }
        let address =
            move |column| Window::in_block(u64::from(column * COLUMN_BYTES + 4 * lane), rank);
        Ok((column..column + columns).map(address))
    }
}

impl Warp<'_> {
    /// Reads an area of tensor memory for the thread in `lane`.
    pub fn read_tensor(
        &self,
        access: &Access,
        lane: usize,
        area: TensorArea,
    ) -> Outcome<TensorWords> {
        let (addresses, width, bytes) =
            (area.addresses(lane)?, area.columns as usize, 4 * area.lanes);
        let mut words = TensorWords::zeros(area.lanes as usize * width);
        for (column, address) in addresses.enumerate() {
            let (region, offset) = self.memory().locate(access, address, bytes, lane)?;
            let places = (column..words.values.len()).step_by(width).zip(offset as usize / 4..);
            places.clone().for_each(|(to, from)| words.values[to] = region.cells.load(from));
            if self.grid.launch.sanitizes {
                places.for_each(|(to, from)| words.add_unwritten(to, region.cells.unwritten(from)));
                self.watch_range(access, region, lane, offset, bytes, false)?;
            }
        }
        Ok(words)
    }

    /// Writes an area of tensor memory for the thread in `lane`.
    pub fn write_tensor(
        &mut self,
        access: &Access,
        lane: usize,
        area: TensorArea,
        words: &TensorWords,
    ) -> Outcome {
        let (memory, width, bytes) = (self.memory(), area.columns as usize, 4 * area.lanes);
        for (column, address) in area.addresses(lane)?.enumerate() {
            let (region, offset) = memory.locate(access, address, bytes, lane)?;
            let places = (column..words.values.len()).step_by(width).zip(offset as usize / 4..);
            let places = places.take(area.lanes as usize);
            let store =
                |(from, to): (usize, usize)| region.cells.store(to, words.values[from], u32::MAX);
            let has_changed = places.clone().map(store).fold(0, |all, bits| all | bits) != 0;
            memory.note_change(Window::Tensor, has_changed);
            if self.grid.launch.sanitizes {
                places.for_each(|(from, to)| {
                    region.cells.mark(to, u32::MAX, words.unwritten_at(from))
                });
                self.watch_range(access, region, lane, offset, bytes, has_changed)?;
            }
        }
        Ok(())
    }

    /// Allocates columns of this block's tensor memory and returns the first, or waits until there is room.
    pub fn allocate_tensor_memory(&mut self, columns: u32) -> Outcome<u32> {
        let (lane, site, tracks_writes) =
            (first(self.lanes), self.site(), self.grid.launch.sanitizes);
        if !columns.is_power_of_two() || !(32..=COLUMNS).contains(&columns) {
            let message = format!(
                "tensor memory is allocated by a power of two from 32 to {COLUMNS} columns, not {columns}"
            );
            return Err(Halt::fault(Code::OperandRange, lane, message));
        }
        if let Some(span) = self.block().tensor.relinquished.map(|site| self.grid.span(site)) {
            let halt = Halt::fault(
                Code::UseAfterFree,
                lane,
                "the block has given up its right to allocate tensor memory",
            );
            return Err(halt.amended(|it| it.with_note(span, "it does so here")));
        }
        let tensor = &mut self.block_mut().tensor;
        let is_free = |&at: &u32| {
            tensor
                .allocations
                .iter()
                .all(|it| at + columns <= it.columns.start || it.columns.end <= at)
        };
        let start = (0..COLUMNS).step_by(columns as usize).find(is_free).ok_or(Halt::Wait)?;
        if tensor.storage.words.is_empty() {
            let storage = Storage::new((COLUMNS * COLUMN_BYTES) as usize, tracks_writes);
            tensor.storage =
                storage.map_err(|error| Halt::fault(Code::Limit, lane, error.to_string()))?;
        }
        let words = tensor.storage.written.iter_mut().skip((start * LANES) as usize);
        words.take((columns * LANES) as usize).for_each(|bytes| *bytes.get_mut() = 0);
        tensor.allocations.push(Allocation { columns: start..start + columns, site });
        Ok(start)
    }

    /// Gives up this block's right to allocate tensor memory.
    pub fn relinquish_tensor_memory(&mut self) {
        self.block_mut().tensor.relinquished = Some(self.site());
    }

    /// Frees the allocation of this block's tensor memory that starts at a column.
    pub fn free_tensor_memory(&mut self, start: u32, columns: u32) -> Outcome {
        let (lane, rank) = (first(self.lanes), self.rank());
        let is_meant =
            |it: &Allocation| (it.columns.start, it.columns.len()) == (start, columns as usize);
        let Some(index) = self.block().tensor.allocations.iter().position(is_meant) else {
            let message = format!(
                "no allocation of tensor memory has {columns} columns from column {start} on"
            );
            return Err(Halt::fault(Code::UseAfterFree, lane, message));
        };
        if self.grid.launch.sanitizes {
            // The next owner may write at once, so all use must be over. Its own accesses start afresh.
            let access = Access::plain(MemorySpace::Tensor, Direction::Store);
            let (address, bytes) =
                (Window::in_block((start * COLUMN_BYTES).into(), rank), columns * COLUMN_BYTES);
            let (region, offset) = self.memory().locate(&access, address, bytes, lane)?;
            self.watch_range(&access, region, lane, offset, bytes, true)?;
            self.cluster
                .order
                .get_mut()
                .pages
                .forget(Window::Tensor.base() + address, bytes.into());
        }
        self.block_mut().tensor.allocations.remove(index);
        self.cluster.activity.changed.set(true);
        Ok(())
    }
}
