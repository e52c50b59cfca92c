//! Calls, returns and exits, with the passing of arguments and results.

use super::threads::{Group, Registers, State};
use super::warp::Warp;
use crate::analysis::index::entity::EntityId;
use crate::base::diagnostic::Code;
use crate::run::code::{Action, Call, Location, Site};
use crate::run::error::{Halt, Outcome};
use crate::run::memory::address;
use crate::run::memory::storage::Storage;
use crate::run::row::{LANES, Mask, Row, each, first, lanes_where};
use crate::run::sanitize::unwritten::Use;

/// One side of a call: a frame's registers, and the offset of its variables on the stack.
struct Side<'a> {
    registers: &'a mut Registers,
    base: u32,
}

/// Copies an argument or a result, with the knowledge of which of its bits are written.
fn copy(
    stack: &Storage,
    (from, source): (&Side<'_>, &Location),
    (to, target): (&mut Side<'_>, &Location),
    lanes: Mask,
    site: Site,
) {
    let cells = |base: u32, offset: u32, word: usize| {
        stack.cells_from(((base + offset) as usize / 4 + word) * LANES)
    };
    for word in 0..source.words().min(target.words()) {
        let (values, unwritten, origin) = match source {
            Location::Rows(rows) => {
                let (row, unwritten) = (rows[word], &from.registers.unwritten);
                (
                    from.registers.rows[row as usize],
                    unwritten.bits(row, lanes).unwrap_or_default(),
                    unwritten.origin(row, site),
                )
            }
            Location::Frame { offset, .. } => {
                let cells = cells(from.base, *offset, word);
                (
                    Row::from_fn(|lane| cells.load(lane)),
                    Row::from_fn(|lane| cells.unwritten(lane)),
                    site.loaded(),
                )
            }
        };
        match target {
            Location::Rows(rows) => {
                to.registers.rows[rows[word] as usize].blend(lanes, &values);
                to.registers.unwritten.set(rows[word], lanes, &unwritten, origin);
            }
            Location::Frame { offset, .. } => {
                let cells = cells(to.base, *offset, word);
                for lane in each(lanes) {
                    cells.store(lane, values[lane], u32::MAX);
                    cells.mark(lane, u32::MAX, unwritten[lane]);
                }
            }
        }
    }
}

impl Warp<'_> {
    pub(super) fn call(&mut self, call: &Call) -> Outcome {
        if let Some(callee) = call.callee {
            return self.call_function(call, callee, self.lanes);
        }
        self.require_written(&self.operands[..2], self.lanes, Use::Branch)?;
        let [low, high] = [0, 1].map(|word| self.registers.rows[self.operands[word] as usize]);
        let pointer = |lane: usize| u64::from(low[lane]) | u64::from(high[lane]) << 32;
        let mut rest = self.lanes;
        while rest != 0 {
            let lane = first(rest);
            let lanes = rest & lanes_where(|other| pointer(other) == pointer(lane));
            rest &= !lanes;
            let callee =
                address::function_at(pointer(lane)).filter(|&id| self.grid.program.is_callable(id));
            let no_function =
                || format!("a call through {:#x} leads to no function", pointer(lane));
            let callee =
                callee.ok_or_else(|| Halt::fault(Code::OutOfBounds, lane, no_function()))?;
            self.call_function(call, callee, lanes)?;
        }
        Ok(())
    }

    fn call_function(&mut self, call: &Call, callee: EntityId, lanes: Mask) -> Outcome {
        let Some(code) = self.grid.program.code(callee) else {
            self.call_driver(call, callee, lanes)?;
            self.send(lanes, self.step + 1, State::Ready);
            return Ok(());
        };
        if call.arguments.len() != code.parameters.len() || call.results.len() > code.results.len()
        {
            let message = "the function that the pointer leads to has other parameters or results than the call";
            return Err(Halt::fault(Code::CallMismatch, first(lanes), message));
        }
        let (site, base) = (self.site(), self.threads.frames[self.frame].base);
        let frame = self.threads.enter(
            self.grid,
            self.cluster,
            callee,
            code,
            lanes,
            Some((self.frame, self.step)),
        )?;
        let frame = &mut self.threads.frames[frame];
        let (from, mut to) = (
            Side { registers: self.registers, base },
            Side { registers: &mut frame.registers, base: frame.base },
        );
        for (argument, parameter) in call.arguments.iter().zip(&code.parameters) {
            copy(&self.threads.stack, (&from, argument), (&mut to, parameter), lanes, site);
        }
        Ok(())
    }

    /// Returns from the function, which in a kernel is to exit.
    pub(super) fn leave(&mut self) -> Outcome {
        let (site, frame) = (self.site(), &mut self.threads.frames[self.frame]);
        let Some((index, step)) = frame.caller else { return self.exit() };
        frame.lanes &= !self.lanes;
        let from = Side { registers: self.registers, base: frame.base };
        let caller = &mut self.threads.frames[index];
        if let Some(code) = self.grid.program.code(caller.function)
            && let Action::Call(call) = code.steps[step as usize].action
        {
            let mut to = Side { registers: &mut caller.registers, base: caller.base };
            for (result, target) in self.code.results.iter().zip(&code.calls[call as usize].results)
            {
                copy(&self.threads.stack, (&from, result), (&mut to, target), self.lanes, site);
            }
        }
        self.threads.add(Group {
            lanes: self.lanes,
            frame: index,
            step: step + 1,
            state: State::Ready,
        });
        Ok(())
    }

    pub(super) fn exit(&mut self) -> Outcome {
        let mut next = Some(self.frame);
        while let Some(index) = next {
            let frame = &mut self.threads.frames[index];
            frame.lanes &= !self.lanes;
            next = frame.caller.map(|(caller, _)| caller);
        }
        let (index, lanes) = (self.index(), self.lanes);
        self.block_mut().alive[index] &= !lanes;
        self.cluster.activity.changed.set(true);
        // Nothing waits for a thread that has exited.
        self.threads.wake(State::Meeting);
        self.settle_barriers();
        self.cluster.settle_barrier();
        self.watch_exit()
    }

    /// Returns the first 64 bits of an argument in one lane.
    pub(super) fn argument(&self, location: &Location, lane: usize) -> u64 {
        let base = self.threads.frames[self.frame].base;
        let word = |word: usize| match location {
            Location::Rows(rows) => self.registers.rows[rows[word] as usize][lane],
            Location::Frame { offset, .. } => self
                .threads
                .stack
                .cells_from(((base + offset) as usize / 4 + word) * LANES)
                .load(lane),
        };
        (0..location.words().min(2)).map(|index| u64::from(word(index)) << (32 * index)).sum()
    }

    /// Sets the result of a call in one lane.
    pub(super) fn set_result(&mut self, location: &Location, lane: usize, value: u64) {
        let mut given = Registers {
            rows: vec![Row::splat(value as u32), Row::splat((value >> 32) as u32)],
            ..Registers::default()
        };
        let (site, base) = (self.site(), self.threads.frames[self.frame].base);
        let source = (&Side { registers: &mut given, base: 0 }, &Location::Rows(vec![0, 1]));
        copy(
            &self.threads.stack,
            source,
            (&mut Side { registers: self.registers, base }, location),
            1 << lane,
            site,
        );
    }
}
