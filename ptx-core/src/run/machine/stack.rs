//! The stack of a warp: its frames, and the memory that `alloca` takes.

use std::sync::atomic::Ordering::Relaxed;

use super::cluster::Cluster;
use super::grid::Grid;
use super::special;
use super::threads::{Frame, Group, Registers, State, Threads};
use super::warp::Warp;
use crate::analysis::index::entity::EntityId;
use crate::base::diagnostic::Code;
use crate::base::limits::MAX_STACK_BYTES;
use crate::run::code::{Fixed, Lowered, Preset};
use crate::run::error::{Halt, Outcome, RunError};
use crate::run::memory::address::{LOCAL, RANK_SHIFT};
use crate::run::memory::storage::Storage;
use crate::run::row::{LANES, Mask, Row, each, first};

/// What a call counts for against the limit of the stack, besides its variables and registers.
const CALL_BYTES: u32 = 16;

fn overflow(lane: usize) -> Halt {
    Halt::fault(
        Code::StackOverflow,
        lane,
        format!("the stack is past its limit of {MAX_STACK_BYTES} bytes"),
    )
}

impl Threads {
    /// Enters the kernel with all lanes.
    pub(super) fn start(&mut self, grid: &Grid<'_>, cluster: &mut Cluster) -> Result<(), RunError> {
        self.has_started = true;
        let (kernel, lanes) = (grid.kernel.function, cluster.blocks[self.rank].alive[self.index]);
        let Some(code) = grid.program.code(kernel) else { return Ok(()) };
        match self.enter(grid, cluster, kernel, code, lanes, None) {
            Err(Halt::Fault(fault)) => Err(fault.diagnostic.into()),
            _ => Ok(()),
        }
    }

    /// Makes the stack reach from `start` to `end`, with nothing written there in `lanes`.
    fn extend_stack(&mut self, grid: &Grid<'_>, start: u32, end: u32, lanes: Mask) -> Outcome {
        let words = start as usize / 4 * LANES..end.div_ceil(4) as usize * LANES;
        if words.end > self.stack.words.len() {
            let larger = Storage::new(words.end.next_power_of_two() * 4, grid.launch.sanitizes);
            let larger = larger
                .map_err(|error| Halt::fault(Code::Limit, first(lanes), error.to_string()))?;
            let old = std::mem::replace(&mut self.stack, larger);
            self.stack.words.iter_mut().zip(old.words).for_each(|(new, old)| *new = old);
            self.stack.written.iter_mut().zip(old.written).for_each(|(new, old)| *new = old);
        }
        for row in self.stack.written.get(words).unwrap_or_default().chunks_exact(LANES) {
            each(lanes).for_each(|lane| row[lane].store(0, Relaxed));
        }
        Ok(())
    }

    /// Makes a frame and a group at its first step, and returns the frame's index.
    pub(super) fn enter(
        &mut self,
        grid: &Grid<'_>,
        cluster: &mut Cluster,
        function: EntityId,
        code: &Lowered,
        lanes: Mask,
        caller: Option<(usize, u32)>,
    ) -> Outcome<usize> {
        let (used, depth, saved_bytes) = caller.map_or((0, 0, 0), |(index, _)| {
            let caller = &self.frames[index];
            let used = each(lanes).map(|lane| caller.top[lane]).max().unwrap_or(0);
            // A compiler keeps few of a function's registers at a time, so they count only in part.
            (used, caller.depth + 1, caller.saved_bytes + CALL_BYTES + code.row_count.min(1 << 16))
        });
        let base = u64::from(used).next_multiple_of(code.frame_alignment.into());
        let end = base + u64::from(code.frame.end);
        if end + u64::from(saved_bytes) > MAX_STACK_BYTES as u64 {
            return Err(overflow(first(lanes)));
        }
        let (base, end) = (base as u32, end as u32);
        self.extend_stack(grid, base, end, lanes)?;
        let spare = cluster.spare_registers.get_mut(&function).and_then(Vec::pop);
        let mut registers = spare.unwrap_or_else(|| new_registers(grid, code));
        for &(row, preset) in &code.presets {
            registers.rows[row as usize] = match preset {
                Preset::Frame(offset) => Row::splat(LOCAL + base + offset),
                Preset::Shared(variable) => {
                    Row::splat((self.rank as u32) << RANK_SHIFT | grid.shared.offset_of(variable))
                }
                Preset::Special(register, index) => special::reader(register)
                    .map_or(Row::splat(0), |read| read(grid, cluster, self, index)),
            };
        }
        if grid.launch.sanitizes {
            registers.unwritten.reset(code);
            registers.held.reset(if code.holds_registers { code.row_count as usize } else { 0 });
        }
        let frame = Frame {
            function,
            registers,
            lanes,
            caller,
            depth,
            base,
            top: Row::splat(end),
            saved_bytes,
            looped: None,
        };
        while self.frames.pop_if(|last| last.lanes == 0).is_some() {}
        // Frames mostly end in the reverse order of their start, so a free one is seldom far from the end.
        let free = (0..self.frames.len())
            .rev()
            .take(2 * LANES)
            .find(|&index| self.frames[index].lanes == 0);
        match free {
            Some(index) => self.frames[index] = frame,
            None => self.frames.push(frame),
        }
        let frame = free.unwrap_or(self.frames.len() - 1);
        self.add(Group { lanes, frame, step: 0, state: State::Ready });
        Ok(frame)
    }
}

fn new_registers(grid: &Grid<'_>, code: &Lowered) -> Registers {
    let mut rows = vec![Row::splat(0); code.row_count as usize];
    for &(row, constant) in &code.constants {
        rows[row as usize] = Row::splat(match constant {
            Fixed::Word(word) => word,
            Fixed::Address(variable, word) => {
                (grid.program.address_of(variable, grid.variables) >> (32 * word)) as u32
            }
        });
    }
    Registers { rows, ..Registers::default() }
}

impl Warp<'_> {
    /// Returns a lane's stack pointer.
    pub fn stack_pointer(&self, lane: usize) -> u64 {
        (LOCAL + self.threads.frames[self.frame].top[lane]).into()
    }

    /// Takes memory from a lane's stack until its function returns, and returns its local address.
    pub fn allocate_on_stack(&mut self, lane: usize, bytes: u64, alignment: u64) -> Outcome<u64> {
        let frame = &self.threads.frames[self.frame];
        let start = u64::from(frame.top[lane]).next_multiple_of(alignment.clamp(4, 1 << 28));
        let fits =
            |end: &u64| end.saturating_add(frame.saved_bytes.into()) <= MAX_STACK_BYTES as u64;
        let end = start.checked_add(bytes).filter(fits).ok_or_else(|| overflow(lane))? as u32;
        self.threads.extend_stack(self.grid, start as u32, end, 1 << lane)?;
        self.threads.frames[self.frame].top[lane] = end;
        Ok(u64::from(LOCAL) + start)
    }

    /// Gives back the memory that a lane took from its stack since its stack pointer was `pointer`.
    pub fn restore_stack(&mut self, lane: usize, pointer: u64) -> Outcome {
        let frame = &mut self.threads.frames[self.frame];
        let top = pointer.wrapping_sub(LOCAL.into());
        if !(u64::from(frame.base + self.code.frame.end)..=frame.top[lane].into()).contains(&top) {
            let message = format!("{pointer:#x} is no earlier stack pointer of this call");
            return Err(Halt::fault(Code::OutOfBounds, lane, message));
        }
        frame.top[lane] = top as u32;
        Ok(())
    }
}
