//! Runs the steps of a group of lanes until they part, wait or leave their function.

use super::warp::Warp;
use crate::base::diagnostic::Code;
use crate::run::code::{Action, Meeting, Step};
use crate::run::define::operation::Stage;
use crate::run::error::{Halt, Outcome};
use crate::run::row::{Mask, first};
use crate::run::sanitize::unwritten::Use;

/// Why a group stopped at a step. Its lanes other than [`Warp::lanes`] are done with the step.
pub(super) enum Pause {
    /// Another group is here, or between here and where this one came from.
    Joined,
    /// The lanes jump, and either others do not or they have looped for long enough.
    Jump(u32),
    Meet,
    Wait,
    /// The step is one for the scheduler: a call, a return, an exit or an indexed branch.
    Control,
}

impl Warp<'_> {
    /// Runs `group` up to the step `limit`. `fuel` counts down the jumps backwards.
    pub(super) fn run(&mut self, group: Mask, limit: u32, fuel: &mut u32) -> Outcome<Pause> {
        let is_watched = self.grid.launch.sanitizes || self.grid.launch.trace.is_some();
        self.grid.simd.run(
            #[inline(always)]
            || match is_watched {
                true => self.run_steps::<true>(group, limit, fuel),
                false => self.run_steps::<false>(group, limit, fuel),
            },
        )
    }

    #[inline(always)]
    fn run_steps<const IS_WATCHED: bool>(
        &mut self,
        group: Mask,
        limit: u32,
        fuel: &mut u32,
    ) -> Outcome<Pause> {
        let code = self.code;
        let is_quiet = self.grid.launch.trace.is_none() && !code.holds_registers;
        while self.step < limit {
            if !IS_WATCHED && self.compute_straight(group, limit) {
                break;
            }
            let step = &code.steps[self.step as usize];
            self.cluster.steps += 1;
            let lanes = match step.guard {
                None => group,
                Some((row, true)) => group & self.registers.rows[row as usize].mask(),
                Some((row, false)) => group & !self.registers.rows[row as usize].mask(),
            };
            let operands = code.operands_of(step);
            if IS_WATCHED
                && is_quiet
                && let Some(computation) = step.plain_computation()
            {
                let (outputs, inputs) = code.rows_of(step);
                (self.lanes, self.operands) = (lanes, operands);
                self.follow_unwritten(computation, outputs, inputs);
                computation(&mut self.registers.rows, operands, lanes);
                self.step += 1;
                continue;
            }
            (self.lanes, self.operands) = (lanes, operands);
            let unsure = if IS_WATCHED { self.check_guard(step, group)? } else { 0 };
            if IS_WATCHED && self.registers.held.is_followed() && lanes != 0 {
                self.watch_held(step)?;
            }
            match &step.action {
                _ if lanes == 0 => {}
                Action::Stage(stage) => {
                    let outcome = match step.meeting {
                        Meeting::None => self.perform::<IS_WATCHED>(step, stage).map(|()| true),
                        _ => self.meet(step, stage),
                    };
                    match outcome {
                        Ok(true) => {}
                        Ok(false) => return Ok(Pause::Meet),
                        Err(Halt::Wait) => return Ok(Pause::Wait),
                        Err(fault) => return Err(fault),
                    }
                }
                action => {
                    if IS_WATCHED {
                        self.trace(lanes);
                    }
                    let to = match action {
                        Action::Jump(to) => *to,
                        Action::Trap => {
                            return Err(Halt::fault(
                                Code::Trap,
                                first(lanes),
                                "the kernel ran into a `trap`",
                            ));
                        }
                        Action::Unsupported(why) => {
                            return Err(Halt::fault(Code::Unsupported, first(lanes), &**why));
                        }
                        _ => return Ok(Pause::Control),
                    };
                    if lanes != group || (to <= self.step && self.ends_turn(to, fuel)) {
                        return Ok(Pause::Jump(to));
                    }
                    self.step = to;
                    continue;
                }
            }
            if IS_WATCHED {
                if let Some((guard, _)) = step.guard.filter(|_| unsure != 0) {
                    self.follow_guard(guard, unsure, code.rows_of(step).0);
                }
                self.trace(lanes);
            }
            self.step += 1;
        }
        Ok(Pause::Joined)
    }

    /// Runs the plain computations that come next, and returns whether they reach `limit`.
    #[inline(always)]
    fn compute_straight(&mut self, group: Mask, limit: u32) -> bool {
        let (code, rows, mut next) = (self.code, &mut self.registers.rows[..], self.step);
        for step in &code.steps[next as usize..code.steps.len().min(limit as usize)] {
            let Some(computation) = step.plain_computation() else { break };
            computation(rows, code.operands_of(step), group);
            next += 1;
        }
        self.cluster.steps += u64::from(next - self.step);
        self.step = next;
        next == limit
    }

    /// Counts a jump backwards, and returns whether other threads should run now.
    #[inline]
    pub(super) fn ends_turn(&mut self, to: u32, fuel: &mut u32) -> bool {
        let looped = &mut self.threads.frames[self.frame].looped;
        *looped = Some(
            looped.map_or((to, self.step), |(first, last)| (first.min(to), last.max(self.step))),
        );
        *fuel = fuel.saturating_sub(1);
        *fuel == 0 || self.cluster.activity.polled.get()
    }

    /// Returns the lanes whose guard nothing wrote, which is a fault unless the step only computes.
    #[inline]
    fn check_guard(&mut self, step: &Step, group: Mask) -> Outcome<Mask> {
        let Some((row, _)) = step.guard else { return Ok(0) };
        if matches!(step.action, Action::Stage(Stage::Compute(_))) {
            return Ok(self.registers.unwritten.lanes(row) & group);
        }
        self.require_written(&[row], group, Use::Branch).map(|()| 0)
    }

    /// Runs a stage in [`Warp::lanes`].
    #[inline(always)]
    pub(super) fn perform<const IS_WATCHED: bool>(
        &mut self,
        step: &Step,
        stage: &Stage,
    ) -> Outcome {
        match stage {
            Stage::Compute(computation) => {
                if IS_WATCHED {
                    let (outputs, inputs) = self.code.rows_of(step);
                    self.follow_unwritten(computation, outputs, inputs);
                }
                computation(&mut self.registers.rows, self.operands, self.lanes);
                Ok(())
            }
            Stage::Effect(effect) if IS_WATCHED => {
                let (outputs, inputs) = self.code.rows_of(step);
                self.require_written(inputs, self.lanes, Use::Operand)?;
                effect(self)?;
                outputs.iter().for_each(|&row| self.registers.unwritten.clear(row, self.lanes));
                Ok(())
            }
            Stage::Effect(effect) | Stage::Transfer(effect) => effect(self),
        }
    }
}
