//! Collectives, which run once all the lanes that take part have arrived.

use super::grid::Grid;
use super::threads::{Group, State, Threads};
use super::warp::Warp;
use crate::base::diagnostic::Code;
use crate::run::code::{Action, Meeting, Step};
use crate::run::define::operation::{Computation, Stage};
use crate::run::error::{Halt, Outcome};
use crate::run::row::{Mask, Row, each, first, lanes_where};
use crate::run::sanitize::unwritten::Use;

impl Warp<'_> {
    /// Runs a collective for each member mask whose lanes have all arrived, and returns whether no lane is left.
    ///
    /// The lanes that still wait are left in [`Warp::lanes`].
    pub(super) fn meet(&mut self, step: &Step, stage: &Stage) -> Outcome<bool> {
        let (alive, mut rest, mut waiting) = (self.alive(), self.lanes, 0);
        let Meeting::Members { position, .. } = step.meeting else {
            return if rest == alive {
                self.perform_watched(step, stage).map(|()| true)
            } else {
                Ok(false)
            };
        };
        let row = self.operands[usize::from(position)];
        self.require_written(&[row], rest, Use::Operand)?;
        let masks = self.registers.rows[row as usize];
        while rest != 0 {
            let members = masks[first(rest)];
            self.lanes = rest & lanes_where(|lane| masks[lane] == members);
            rest &= !self.lanes;
            if self.lanes & !members != 0 {
                let lane = first(self.lanes & !members);
                let message = format!("lane {lane} is not in its own member mask, {members:#010x}");
                return Err(Halt::fault(Code::InvalidBarrier, lane, message));
            }
            match self.lanes == members & alive {
                true => self.perform_watched(step, stage)?,
                false => waiting |= self.lanes,
            }
        }
        self.lanes = waiting;
        Ok(waiting == 0)
    }

    pub(super) fn perform_watched(&mut self, step: &Step, stage: &Stage) -> Outcome {
        if !self.grid.launch.sanitizes {
            return self.perform::<false>(step, stage);
        }
        self.note_convergence();
        self.perform::<true>(step, stage)?;
        if !matches!(stage, Stage::Compute(_)) {
            self.note_convergence();
        }
        Ok(())
    }
}

/// Some lanes at a collective, with their step and its operands.
pub(super) struct Party<'a> {
    pub group: Group,
    pub step: &'a Step,
    pub operands: &'a [u32],
}

impl Threads {
    pub(super) fn waiting<'a>(&self, grid: &Grid<'a>) -> impl Iterator<Item = Party<'a>> {
        self.groups.iter().filter(|group| group.state == State::Meeting).filter_map(|&group| {
            let code = grid.program.code(self.frames[group.frame].function)?;
            let step = &code.steps[group.step as usize];
            Some(Party { group, step, operands: code.operands_of(step) })
        })
    }

    /// Finds lanes that complete a collective although they wait at different statements.
    pub(super) fn complete_meeting<'a>(
        &self,
        grid: &Grid<'a>,
        alive: Mask,
    ) -> Option<Vec<Party<'a>>> {
        let masks = |party: &Party<'_>| match party.step.meeting {
            Meeting::Members { position, kind } => {
                let rows = &self.frames[party.group.frame].registers.rows;
                Some((
                    (kind, party.step.outputs, party.step.inputs),
                    rows[party.operands[usize::from(position)] as usize],
                ))
            }
            _ => None,
        };
        let wanted =
            self.waiting(grid).filter_map(|party| Some((masks(&party)?, party.group.lanes)));
        let mut wanted =
            wanted.flat_map(|((kind, row), lanes)| each(lanes).map(move |lane| (kind, row[lane])));
        wanted.find_map(|(kind, members)| {
            let parties = self.waiting(grid).filter_map(|mut party| {
                let (_, row) = masks(&party).filter(|(other, _)| *other == kind)?;
                party.group.lanes &= lanes_where(|lane| row[lane] == members);
                (party.group.lanes != 0).then_some(party)
            });
            let parties: Vec<_> = parties.collect();
            (parties.iter().fold(0, |all, party| all | party.group.lanes) == members & alive)
                .then_some(parties)
        })
    }

    /// Runs a computation on the operands of several parties, as if they were at one statement.
    pub(super) fn compute_together(&mut self, parties: &[Party<'_>], computation: &Computation) {
        let Some(step) = parties.first().map(|party| party.step) else { return };
        let (outputs, count) = (usize::from(step.outputs), usize::from(step.outputs + step.inputs));
        let (mut rows, mut lanes) = (vec![Row::splat(0); count], 0);
        for Party { group, operands, .. } in parties {
            let own = &self.frames[group.frame].registers.rows;
            rows.iter_mut()
                .zip(*operands)
                .for_each(|(row, &from)| row.blend(group.lanes, &own[from as usize]));
            lanes |= group.lanes;
        }
        computation(&mut rows, &Vec::from_iter(0..count as u32), lanes);
        for Party { group, operands, .. } in parties {
            let own = &mut self.frames[group.frame].registers;
            for (row, &to) in rows[..outputs].iter().zip(*operands) {
                own.rows[to as usize].blend(group.lanes, row);
                own.unwritten.clear(to, group.lanes);
            }
        }
    }

    /// Moves parties on to their next steps.
    pub(super) fn release(&mut self, parties: &[Party<'_>]) {
        for Party { group, .. } in parties {
            self.groups.iter_mut().for_each(|waiting| waiting.lanes &= !group.lanes);
            self.groups.retain(|waiting| waiting.lanes != 0);
            self.add(Group { step: group.step + 1, state: State::Ready, ..*group });
        }
    }
}

impl Party<'_> {
    pub fn stage(&self) -> Option<&Stage> {
        match &self.step.action {
            Action::Stage(stage) => Some(stage),
            _ => None,
        }
    }
}
