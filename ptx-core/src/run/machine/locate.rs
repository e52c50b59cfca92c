//! Finds the variable or allocation at an address, or says why an access fails.

use std::sync::atomic::Ordering::Relaxed;

use super::cluster::Cluster;
use super::grid::Grid;
use super::tensor_memory::COLUMN_BYTES;
use super::threads::Threads;
use crate::base::diagnostic::Code;
use crate::base::suggest::quoted;
use crate::instruction::view::memory::Direction;
use crate::run::error::{Halt, Outcome};
use crate::run::memory::access::Access;
use crate::run::memory::address::{self, CONST, HEAP, LOCAL, PARAM, RANK_SHIFT, Window};
use crate::run::memory::layout::Placed;
use crate::run::memory::storage::{Cells, Region, RegionName};
use crate::run::row::LANES;
use crate::vocabulary::memory::MemorySpace;

/// All memory, as one frame of one warp sees it.
#[derive(Clone, Copy)]
pub(crate) struct Memory<'a> {
    pub grid: &'a Grid<'a>,
    pub cluster: &'a Cluster,
    pub threads: &'a Threads,
    pub frame: usize,
}

#[inline(always)]
fn variable<'a>(placed: &'a Placed, window: Window, base: u32, cells: Cells<'a>) -> Region<'a> {
    let name = RegionName::Variable(&placed.name);
    Region::new(name, window, (base + placed.offset).into(), placed.size, cells)
}

/// Returns the window that an address in a state space leads to, unless it is no address of that space.
#[inline(always)]
fn window_of(space: MemorySpace, address: u64) -> Option<Window> {
    if space == MemorySpace::Tensor {
        return Some(Window::Tensor);
    }
    let wanted = Window::of(space);
    match (wanted, Window::holding(address)) {
        // The window of a kernel's parameters lies within global memory.
        (None, window) | (Some(Window::Global), window @ (Window::Global | Window::Param)) => {
            Some(window)
        }
        (Some(Window::Global), _) => None,
        // A 32-bit address may have been widened with its sign, or have carried.
        _ if !matches!((address >> 32) as u32, 0 | 1 | u32::MAX) => None,
        _ => Window::owning(address as u32).filter(|&owner| {
            // A function's parameters are on the stack.
            Some(owner) == wanted || (wanted, owner) == (Some(Window::Param), Window::Local)
        }),
    }
}

impl<'a> Grid<'a> {
    #[inline(always)]
    pub fn allocation(&'a self, number: usize) -> Option<Region<'a>> {
        let lent = self.lent.iter().find(|lent| lent.number == number).map(|lent| lent.cells);
        Some(self.allocations.get(number)?.region(number, lent))
    }

    /// Names an allocation after the variable that it is, or the parameter that points into it.
    fn allocation_name(&self, number: usize) -> String {
        let is_it = |address: u64| address::nearest_allocation(address) == Some(number);
        let variable = self.variables.iter().find(|(_, address)| is_it(**address));
        let parameter = self.kernel.parameters.variables.iter().find(|placed| {
            let word = |index: usize| {
                self.parameters.words[placed.offset as usize / 4 + index].load(Relaxed)
            };
            placed.size == 8 && is_it(u64::from(word(0)) | u64::from(word(1)) << 32)
        });
        match (variable.and_then(|(&id, _)| self.program.index[id].name()), parameter) {
            (Some(name), _) => quoted(name.as_str()),
            (_, Some(placed)) => format!("the array of {}", quoted(placed.name.as_str())),
            _ => format!("the allocation at {:#x}", address::of_allocation(number)),
        }
    }

    pub fn name_of(&self, region: &Region<'_>) -> String {
        match region.name {
            RegionName::Variable(name) => quoted(name.as_str()),
            RegionName::Described(description) => description.into(),
            RegionName::Allocation(number) => self.allocation_name(number),
        }
    }
}

impl<'a> Memory<'a> {
    /// Returns the region that holds an address in a window, or else the one nearest to it.
    #[inline(always)]
    fn nearest(self, window: Window, address: u64, lane: usize) -> Option<Region<'a>> {
        let (grid, low) = (self.grid, address as u32);
        match window {
            Window::Global => {
                self.cluster.activity.accessed_global.set(true);
                match address::nearest_allocation(address) {
                    Some(number) => grid.allocation(number),
                    None => grid.heap.region(low).filter(|_| address >> 32 == u64::from(HEAP)),
                }
            }
            Window::Shared => self.in_shared(address),
            Window::Param => self.in_parameters(low),
            Window::Const => {
                let (layout, entities) = &grid.program.constants;
                let index = layout.nearest(low.saturating_sub(CONST))?;
                let number = address::nearest_allocation(*grid.variables.get(&entities[index])?)?;
                Some(variable(
                    &layout.variables[index],
                    window,
                    CONST,
                    grid.allocation(number)?.cells,
                ))
            }
            Window::Tensor => {
                let rank = Window::rank_of(address);
                self.cluster.blocks.get(rank)?.tensor.region(rank, low % (1 << RANK_SHIFT))
            }
            Window::Local => self.on_stack(low.saturating_sub(LOCAL), lane),
        }
    }

    #[inline(always)]
    fn in_shared(self, address: u64) -> Option<Region<'a>> {
        let (rank, layout) = (Window::rank_of(address), &self.grid.shared.layout);
        let placed = &layout.variables[layout.nearest(address as u32 % (1 << RANK_SHIFT))?];
        let cells = self.cluster.blocks.get(rank)?.shared.cells_from(placed.offset as usize / 4);
        Some(variable(placed, Window::Shared, (rank as u32) << RANK_SHIFT, cells))
    }

    #[inline(always)]
    fn in_parameters(self, address: u32) -> Option<Region<'a>> {
        let layout = &self.grid.kernel.parameters;
        let placed = &layout.variables[layout.nearest(address.saturating_sub(PARAM))?];
        let cells = self.grid.parameters.cells_from(placed.offset as usize / 4);
        Some(variable(placed, Window::Param, PARAM, cells))
    }

    fn on_stack(self, offset: u32, lane: usize) -> Option<Region<'a>> {
        let mut frame = &self.threads.frames[self.frame];
        while let Some((caller, _)) = frame.caller.filter(|_| frame.base > offset) {
            frame = &self.threads.frames[caller];
        }
        let layout = &self.grid.program.code(frame.function)?.frame;
        let cells = |offset: u32| self.threads.stack.cells_from(offset as usize / 4 * LANES);
        let end = frame.base + layout.end;
        if offset >= end && frame.top[lane] > end {
            let name = RegionName::Described("the memory from `alloca`");
            return Some(Region::new(
                name,
                Window::Local,
                (LOCAL + end).into(),
                frame.top[lane] - end,
                cells(end),
            ));
        }
        let placed = &layout.variables[layout.nearest(offset.saturating_sub(frame.base))?];
        Some(variable(placed, Window::Local, LOCAL + frame.base, cells(frame.base + placed.offset)))
    }

    /// Returns the region that holds `bytes` from an address on and allows the access, and the offset in it.
    #[inline(always)]
    pub fn locate(
        self,
        access: &Access,
        address: u64,
        bytes: u32,
        lane: usize,
    ) -> Outcome<(Region<'a>, u32)> {
        if let Some(window) = window_of(access.space, address)
            && let Some(region) = self.nearest(window, address, lane)
            && let Some(offset) = self.allowed_offset(&region, access, address, bytes)
        {
            return Ok((region, offset));
        }
        Err(self.explain(access, address, bytes, lane))
    }

    /// A smaller [`Self::locate`] for the fast path, which knows only allocations, parameters and shared variables.
    #[inline(always)]
    pub(super) fn locate_common(
        self,
        access: &Access,
        address: u64,
        bytes: u32,
    ) -> Option<(Region<'a>, u32)> {
        let region = match window_of(access.space, address)? {
            Window::Global => {
                self.cluster.activity.accessed_global.set(true);
                self.grid.allocation(address::nearest_allocation(address)?)?
            }
            Window::Shared => self.in_shared(address)?,
            Window::Param => self.in_parameters(address as u32)?,
            _ => return None,
        };
        Some((region, self.allowed_offset(&region, access, address, bytes)?))
    }

    #[inline(always)]
    fn allowed_offset(
        self,
        region: &Region<'_>,
        access: &Access,
        address: u64,
        bytes: u32,
    ) -> Option<u32> {
        let is_allowed = address as u32 & (access.alignment - 1) == 0
            && (region.is_writable || access.direction == Direction::Load)
            && (access.space != MemorySpace::Shared
                || Window::rank_of(address) == self.threads.rank)
            && !region.is_freed;
        region.offset_of(address, bytes.into()).filter(|_| is_allowed)
    }

    /// Returns an address as an offset from a region, such as "`tile` + 16".
    pub fn spell(self, region: &Region<'_>, address: u64) -> String {
        let address =
            if region.window == Window::Global { address } else { address & u64::from(u32::MAX) };
        let (name, offset) = (self.grid.name_of(region), address.wrapping_sub(region.start) as i64);
        let rank = Window::rank_of(address);
        let owner = match matches!(region.window, Window::Shared | Window::Tensor)
            && rank != self.threads.rank
        {
            true => format!(" in the block of rank {rank}"),
            false => String::new(),
        };
        if region.window == Window::Tensor {
            let offset = address as u32 % (1 << RANK_SHIFT);
            return format!(
                "lane {}, column {} of {name}{owner}",
                offset % COLUMN_BYTES / 4,
                offset / COLUMN_BYTES
            );
        }
        format!("{name} {} {}{owner}", if offset < 0 { '-' } else { '+' }, offset.unsigned_abs())
    }

    #[cold]
    fn nearest_to_stray(self, window: Window, address: u64, lane: usize) -> Option<Region<'a>> {
        self.nearest(window, address, lane)
    }

    #[cold]
    fn explain(self, access: &Access, address: u64, bytes: u32, lane: usize) -> Halt {
        let noun = format!("a {bytes}-byte {}", access.noun());
        let window = window_of(access.space, address);
        let Some(region) = window.and_then(|it| self.nearest_to_stray(it, address, lane)) else {
            return self.explain_stray(access, &noun, address, lane);
        };
        let (code, problem) = if region.is_freed {
            (Code::UseAfterFree, "comes after that memory was freed".into())
        } else if region.offset_of(address, bytes.into()).is_none() {
            (Code::OutOfBounds, format!("is outside its {} bytes", region.size))
        } else if address as u32 & (access.alignment - 1) != 0 {
            (Code::Misaligned, format!("is not aligned to {} bytes", access.alignment))
        } else if region.window == Window::Shared {
            (Code::WrongStateSpace, "needs `.shared::cluster`".into())
        } else {
            (Code::ReadOnly, "would change memory that is read-only".into())
        };
        Halt::fault(code, lane, format!("{noun} at {} {problem}", self.spell(&region, address)))
    }

    /// Explains an address that leads to nothing in its space, by what it would lead to in another.
    fn explain_stray(self, access: &Access, noun: &str, address: u64, lane: usize) -> Halt {
        if access.space == MemorySpace::Tensor {
            return Halt::fault(
                Code::OutOfBounds,
                lane,
                format!("{noun} of tensor memory comes while none is allocated"),
            );
        }
        let is_narrow = address >> 32 == 0;
        let meant =
            if is_narrow { Window::owning(address as u32) } else { Some(Window::holding(address)) };
        let region = meant.and_then(|window| self.nearest_to_stray(window, address, lane));
        let Some(region) = region.filter(|region| region.offset_of(address, 1).is_some()) else {
            let null = if address < 4096
                && Window::of(access.space).is_none_or(|it| it == Window::Global)
            {
                ", from a null pointer,"
            } else {
                ""
            };
            return Halt::fault(
                Code::OutOfBounds,
                lane,
                format!("{noun} at {address:#x}{null} is in no allocation"),
            );
        };
        let wanted = Window::of(access.space).map_or("generic".into(), |window| window.to_string());
        let found = if is_narrow { region.window.to_string() } else { "generic".into() };
        let message = format!(
            "{noun} needs a {wanted} address, but has the {found} address of {}",
            self.spell(&region, address)
        );
        let halt = Halt::fault(Code::WrongStateSpace, lane, message);
        match Window::of(access.space) {
            None => halt.amended(|it| it.with_help("convert it with `cvta`")),
            Some(window) if window == region.window => {
                halt.amended(|it| it.with_help("convert it with `cvta.to`"))
            }
            Some(_) => halt,
        }
    }
}
