//! Gives a warp a turn: picks its groups, and moves them as they part and rejoin.

use super::cluster::Cluster;
use super::grid::Grid;
use super::interpret::Pause;
use super::threads::{Group, State, Threads};
use super::warp::Warp;
use crate::base::diagnostic::Code;
use crate::run::code::{Action, Meeting, Site};
use crate::run::define::operation::Stage;
use crate::run::error::{Halt, Outcome, RunError};
use crate::run::row::{each, first};
use crate::run::sanitize::unwritten::Use;

/// The jumps backwards and calls after which a warp's turn ends.
const TURN: u32 = 1024;
/// The stalls that a turn counts for if its loop changed no memory. Any other loop's turn counts for one.
const IDLE_STALLS: u32 = 16;
/// The stalls after which a looping group lets the warp's other groups go ahead of it.
const MOST_STALLS: u32 = 128;

/// Runs a warp until all its lanes wait or have exited, or until it has had its share.
pub(super) fn take_turn(
    grid: &Grid<'_>,
    cluster: &mut Cluster,
    threads: &mut Threads,
) -> Result<(), RunError> {
    if !threads.has_started {
        threads.start(grid, cluster)?;
    }
    let mut fuel = TURN;
    while fuel > 0 {
        let Some((group, limit)) = threads.take_ready() else {
            if meet_across_statements(grid, cluster, threads)? {
                continue;
            }
            threads.wake(State::Yielded);
            break;
        };
        with_warp(grid, cluster, threads, group, |warp| {
            let pause = warp.run(group.lanes, limit, &mut fuel)?;
            warp.resume(group, pause, &mut fuel)
        })?;
    }
    Ok(())
}

/// Lends a group's frame to `work`, and turns a fault into an error that says where it happened.
#[inline]
fn with_warp(
    grid: &Grid<'_>,
    cluster: &mut Cluster,
    threads: &mut Threads,
    Group { lanes, frame, step, .. }: Group,
    work: impl FnOnce(&mut Warp<'_>) -> Outcome,
) -> Result<(), RunError> {
    let function = threads.frames[frame].function;
    let Some(code) = grid.program.code(function) else { return Ok(()) };
    let mut registers = std::mem::take(&mut threads.frames[frame].registers);
    let mut warp = Warp {
        grid,
        cluster,
        threads,
        registers: &mut registers,
        frame,
        code,
        step,
        operands: &[],
        lanes,
    };
    if let Err(Halt::Fault(fault)) = work(&mut warp) {
        return Err(warp.report(*fault));
    }
    match &mut threads.frames[frame] {
        left if left.lanes == 0 => {
            cluster.spare_registers.entry(function).or_default().push(registers)
        }
        kept => kept.registers = registers,
    }
    Ok(())
}

/// Looks at the lanes that wait for each other when no group can run. Returns whether some go on.
fn meet_across_statements(
    grid: &Grid<'_>,
    cluster: &mut Cluster,
    threads: &mut Threads,
) -> Result<bool, RunError> {
    if threads.groups.iter().all(|group| group.state != State::Meeting) {
        return Ok(false);
    }
    let alive = cluster.blocks[threads.rank].alive[threads.index];
    if let Some(parties) = threads.complete_meeting(grid, alive) {
        let lanes = parties.iter().fold(0, |all, party| all | party.group.lanes);
        match parties.first().and_then(|party| Some((party, party.stage()?))) {
            Some((_, Stage::Compute(computation))) => {
                threads.compute_together(&parties, computation)
            }
            Some((party, stage)) => {
                with_warp(grid, cluster, threads, Group { lanes, ..party.group }, |warp| {
                    warp.operands = warp.code.operands_of(party.step);
                    warp.perform_watched(party.step, stage)
                })?
            }
            None => return Ok(false),
        }
        threads.release(&parties);
        return Ok(true);
    }
    let aligned: Vec<_> = threads
        .waiting(grid)
        .filter(|it| it.step.meeting == Meeting::Warp)
        .map(|it| it.group)
        .collect();
    if let [one, other, ..] = aligned[..] {
        let site = Site { function: threads.frames[other.frame].function, step: other.step };
        let span = grid.span(site);
        let message = format!(
            "all lanes of a warp must run this statement together, but only those of {:#010x} came here",
            one.lanes
        );
        let halt = Halt::fault(Code::InvalidBarrier, first(one.lanes), message);
        let note = format!("the lanes of {:#010x} wait here", other.lanes);
        with_warp(grid, cluster, threads, one, |_| {
            Err(halt.amended(|it| it.with_note(span, note)))
        })?;
    }
    Ok(false)
}

impl Warp<'_> {
    /// Puts lanes at a step of this frame.
    #[inline]
    pub(super) fn send(&mut self, lanes: u32, step: u32, state: State) {
        self.threads.add(Group { lanes, frame: self.frame, step, state });
    }

    /// Sends each lane of a group that has paused to its next step.
    #[inline]
    fn resume(&mut self, group: Group, pause: Pause, fuel: &mut u32) -> Outcome {
        let (lanes, step) = (self.lanes, self.step);
        if !matches!(pause, Pause::Joined) {
            self.send(group.lanes & !lanes, step + 1, State::Ready);
        }
        match pause {
            Pause::Joined => self.send(group.lanes, step, State::Ready),
            Pause::Meet => self.send(lanes, step, State::Meeting),
            Pause::Wait => self.send(lanes, step, State::Yielded),
            Pause::Jump(to) => self.jump(lanes, to, fuel),
            Pause::Control => match self.code.steps[step as usize].action {
                Action::Switch(table) => self.switch(&self.code.tables[table as usize], fuel)?,
                Action::Call(call) => {
                    *fuel = fuel.saturating_sub(1);
                    self.call(&self.code.calls[call as usize])?;
                }
                Action::Return => self.leave()?,
                _ => self.exit()?,
            },
        }
        Ok(())
    }

    #[inline]
    fn jump(&mut self, lanes: u32, to: u32, fuel: &mut u32) {
        let mut state = State::Ready;
        if to <= self.step && self.ends_turn(to, fuel) {
            let is_idle = !self.cluster.activity.changed.get();
            *fuel = 0;
            self.threads.stalls += if is_idle { IDLE_STALLS } else { 1 };
            if self.threads.stalls >= MOST_STALLS || self.threads.groups.is_empty() {
                self.threads.stalls = 0;
                state = if self.threads.groups.is_empty() { State::Ready } else { State::Yielded };
            }
        }
        self.send(lanes, to, state);
    }

    fn switch(&mut self, table: &[u32], fuel: &mut u32) -> Outcome {
        self.require_written(&self.operands[..1], self.lanes, Use::Branch)?;
        for lane in each(self.lanes) {
            let index = self.registers.rows[self.operands[0] as usize][lane];
            let Some(&to) = table.get(index as usize) else {
                let message =
                    format!("the index {index} is past the {} targets of the branch", table.len());
                return Err(Halt::fault(Code::OutOfBounds, lane, message));
            };
            self.jump(1 << lane, to, fuel);
        }
        Ok(())
    }
}
