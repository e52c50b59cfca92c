//! A made-up GPU, whose memory lasts from one launch to the next.

use foldhash::{HashMap, HashSet};
use zerocopy::{FromBytes, Immutable, IntoBytes};

use crate::analysis::index::entity::EntityId;
use crate::base::diagnostic::Code;
use crate::base::limits::MAX_ALLOCATION_BYTES;
use crate::run::error::RunError;
use crate::run::machine::grid::Allocation;
use crate::run::memory::address::{self, HEAP};
use crate::run::memory::heap::Heap;
use crate::run::memory::storage::{Region, Storage};

/// An address in the global memory of a [`Device`]. It is a plain number, so a buffer can hold one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pointer(pub u64);

impl Pointer {
    /// The null pointer.
    pub const NULL: Self = Self(0);

    /// Returns the address that lies `bytes` further on.
    pub const fn offset(self, bytes: i64) -> Self {
        Self(self.0.wrapping_add_signed(bytes))
    }
}

/// Global memory and the variables of modules, for any number of launches.
#[derive(Default)]
pub struct Device {
    /// Numbers are never used again, so that a pointer to freed memory stays one.
    pub(super) allocations: Vec<Allocation>,
    /// The allocations whose unwritten bytes are known.
    tracked: HashSet<usize>,
    /// For each program, the address of each variable that has been needed.
    pub(super) variables: HashMap<u64, HashMap<EntityId, u64>>,
    pub(super) heap: Heap,
    pub(super) launches: u64,
}

pub(super) fn checked_size(bytes: u64) -> Result<u32, RunError> {
    u32::try_from(bytes).ok().filter(|_| bytes <= MAX_ALLOCATION_BYTES).ok_or_else(|| {
        let most = MAX_ALLOCATION_BYTES;
        let message =
            format!("{bytes} bytes are more than the {most} that one allocation may have");
        RunError::plain(Code::Limit, message)
    })
}

impl Device {
    /// A device with no memory in use.
    pub fn new() -> Self {
        Self::default()
    }

    /// Allocates memory, which counts as unwritten and costs nothing until it is touched.
    pub fn allocate(&mut self, bytes: u64) -> Result<Pointer, RunError> {
        let pointer = self.add_storage(bytes, true)?;
        self.tracked.insert(self.allocations.len() - 1);
        Ok(pointer)
    }

    /// Allocates memory that holds a copy of `values`.
    pub fn copy_of(
        &mut self,
        values: &(impl IntoBytes + Immutable + ?Sized),
    ) -> Result<Pointer, RunError> {
        let pointer = self.add_storage(size_of_val(values) as u64, false)?;
        self.write(pointer, values).map(|()| pointer)
    }

    pub(super) fn add_storage(
        &mut self,
        bytes: u64,
        tracks_writes: bool,
    ) -> Result<Pointer, RunError> {
        let size = checked_size(bytes)?;
        let storage = Some(Storage::new(size as usize, tracks_writes)?);
        Ok(self.add(Allocation { storage, size, is_writable: true }))
    }

    pub(super) fn add(&mut self, allocation: Allocation) -> Pointer {
        self.allocations.push(allocation);
        Pointer(address::of_allocation(self.allocations.len() - 1))
    }

    /// Frees the allocation that starts at `pointer`.
    pub fn free(&mut self, pointer: Pointer) -> Result<(), RunError> {
        let number = address::nearest_allocation(pointer.0)
            .filter(|&it| address::of_allocation(it) == pointer.0);
        match number
            .and_then(|number| Some((number, self.allocations.get_mut(number)?.storage.take()?)))
        {
            Some((number, _)) => _ = self.tracked.remove(&number),
            None => {
                let message =
                    format!("no allocation starts at {:#x}, or it is already freed", pointer.0);
                return Err(RunError::plain(Code::UseAfterFree, message));
            }
        }
        Ok(())
    }

    /// Copies `values` to the device.
    pub fn write(
        &mut self,
        to: Pointer,
        values: &(impl IntoBytes + Immutable + ?Sized),
    ) -> Result<(), RunError> {
        let (region, offset) = self.locate(to, size_of_val(values))?;
        region.write(offset, 0, values.as_bytes(), true);
        Ok(())
    }

    /// Fills `values` from the device.
    pub fn read(
        &self,
        from: Pointer,
        values: &mut (impl IntoBytes + FromBytes + ?Sized),
    ) -> Result<(), RunError> {
        let (region, offset) = self.locate(from, size_of_val(values))?;
        region.read(offset, 0, values.as_mut_bytes());
        Ok(())
    }

    /// Returns how many bytes lie between a pointer and the end of its allocation.
    pub fn bytes_from(&self, pointer: Pointer) -> Result<u64, RunError> {
        self.locate(pointer, 0).map(|(region, offset)| (region.size - offset).into())
    }

    fn locate(
        &self,
        Pointer(address): Pointer,
        bytes: usize,
    ) -> Result<(Region<'_>, u32), RunError> {
        let region = match address::nearest_allocation(address) {
            Some(number) => self.allocations.get(number).map(|it| it.region(number, None)),
            None => self.heap.region(address as u32).filter(|_| address >> 32 == u64::from(HEAP)),
        };
        let (code, problem) = match region.map(|it| (it, it.offset_of(address, bytes as u64))) {
            Some((region, _)) if region.is_freed => {
                (Code::UseAfterFree, "are in memory that was freed".into())
            }
            Some((region, Some(offset))) => return Ok((region, offset)),
            Some((region, None)) => (
                Code::OutOfBounds,
                format!("are outside the {} bytes at {:#x}", region.size, region.start),
            ),
            None => (Code::OutOfBounds, "are in no allocation".into()),
        };
        Err(RunError::plain(code, format!("the {bytes} bytes at {address:#x} {problem}")))
    }

    /// Counts all memory as written, because a launch without the sanitizer does not keep track.
    pub(super) fn forget_writes(&mut self) {
        for number in self.tracked.drain() {
            if let Some(storage) = &mut self.allocations[number].storage {
                storage.written = Box::default();
            }
        }
    }
}
