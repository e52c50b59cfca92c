//! What an instruction does when it runs.

use std::any::Any;
use std::sync::Arc;

use super::head::{Head, Slot};
use crate::instruction::rules::rule::{Effect as Entry, Function};
use crate::instruction::view::parts::InstructionView;
use crate::run::code::StepKind;
use crate::run::error::{Outcome, Unsupported};
use crate::run::machine::warp::Warp;
use crate::run::row::{Mask, Row, each};
use crate::run::sanitize::unwritten::Use;

/// What a family's function gives: the operation for a head, or why there is none.
pub type Defined = Result<Operation, Unsupported>;

/// The function that a `run` entry names.
#[doc(hidden)]
pub struct Run(pub fn(&Head<'_>) -> Defined);

impl Run {
    /// Returns the function of the last `run` entry that holds for an instruction.
    pub(crate) fn of(view: InstructionView<'_>) -> Option<&'static Self> {
        let function: Function = view.with_facts(|facts| {
            match facts.effects(|entry| matches!(entry, Entry::Run(_))).next_back()? {
                Entry::Run(function) => Some(*function),
                _ => None,
            }
        })??;
        (function as &dyn Any).downcast_ref()
    }
}

/// Computes registers from registers, given the rows of a frame, a step's operands and its lanes.
pub(crate) type Computation = Arc<dyn Fn(&mut [Row], &[u32], Mask) + Send + Sync>;

/// Does anything else.
pub(crate) type Effect = Arc<dyn Fn(&mut Warp<'_>) -> Outcome + Send + Sync>;

/// What the instructions with one head do, for a whole warp at a time.
#[derive(Clone, Default)]
pub struct Operation {
    /// Each becomes a step, and all have the same operands.
    pub(crate) stages: Vec<Stage>,
    /// The rows that a computation writes and reads, if absent operands are to be filled in.
    pub(crate) padded_to: Option<(usize, usize)>,
    pub(crate) kind: StepKind,
}

#[derive(Clone)]
pub(crate) enum Stage {
    Compute(Computation),
    /// Every input counts as used, and every output as written.
    Effect(Effect),
    /// It keeps track of unwritten values itself.
    Transfer(Effect),
}

impl Operation {
    /// An operation that computes its results from its operands alone.
    ///
    /// It may be run several times on trial, so it must have no other effect.
    pub fn compute(compute: impl Fn(Operands<'_>) + Send + Sync + 'static) -> Self {
        Self::computation(Arc::new(move |rows, indexes, lanes| {
            compute(Operands { rows, indexes, lanes })
        }))
    }

    /// An operation that touches memory, waits, or depends on the thread that runs it.
    pub fn effect(effect: impl Fn(&mut Warp<'_>) -> Outcome + Send + Sync + 'static) -> Self {
        Self::of(Stage::Effect(Arc::new(effect)))
    }

    /// An [`effect`](Self::effect) that each active lane has in turn. The first fault ends it.
    pub fn per_lane(
        effect: impl Fn(&mut Warp<'_>, usize) -> Outcome + Send + Sync + 'static,
    ) -> Self {
        Self::effect(move |warp| each(warp.lanes()).try_for_each(|lane| effect(warp, lane)))
    }

    /// An [`effect`](Self::effect) whose operands may hold values that nothing wrote, apart from its addresses.
    ///
    /// Its results count as written, unless it [says otherwise](Warp::set_unwritten).
    /// One that it also reads stays as it was, until it [sets](Warp::set_unwritten_bits) that.
    pub fn moving(
        head: &Head<'_>,
        effect: impl Fn(&mut Warp<'_>) -> Outcome + Send + Sync + 'static,
    ) -> Self {
        let addresses: Vec<_> = head.inputs().filter(|slot| slot.is_address).collect();
        let results: Vec<_> = head.outputs().filter(|slot| !slot.is_read()).collect();
        Self::transfer(move |warp| {
            for address in &addresses {
                warp.require_written(
                    &warp.operands[address.input..][..2],
                    warp.lanes,
                    Use::Address,
                )?;
            }
            for &row in results.iter().flat_map(|it| &warp.operands[it.output..][..it.rows()]) {
                warp.registers.unwritten.clear(row, warp.lanes);
            }
            effect(warp)
        })
    }

    /// An operation that only looks for a fault, to come [before](Self::then) one that computes.
    pub fn check(check: impl Fn(&mut Warp<'_>) -> Outcome + Send + Sync + 'static) -> Self {
        Self::transfer(check)
    }

    /// Marks an operation as one that starts work which [holds](Warp::hold) registers.
    pub fn holding(self) -> Self {
        Self { kind: StepKind::Holding, ..self }
    }

    pub(crate) fn transfer(
        effect: impl Fn(&mut Warp<'_>) -> Outcome + Send + Sync + 'static,
    ) -> Self {
        Self::of(Stage::Transfer(Arc::new(effect)))
    }

    pub(crate) fn computation(computation: Computation) -> Self {
        Self::of(Stage::Compute(computation))
    }

    fn of(stage: Stage) -> Self {
        Self { stages: vec![stage], ..Self::default() }
    }

    /// Runs `next` after this one. If `next` [waits](crate::run::define::Halt::Wait), only it is tried again.
    pub fn then(mut self, next: Self) -> Self {
        self.stages.extend(next.stages);
        self
    }
}

/// Defines an instruction that changes nothing that the runner models, such as a hint to a cache.
pub fn no_effect(_: &Head<'_>) -> Defined {
    Ok(Operation::default())
}

/// The registers of one step, in the lanes that run it.
pub struct Operands<'a> {
    pub(crate) rows: &'a mut [Row],
    pub(crate) indexes: &'a [u32],
    pub(crate) lanes: Mask,
}

impl Operands<'_> {
    /// Returns the lanes that run the step.
    #[inline]
    pub fn lanes(&self) -> Mask {
        self.lanes
    }

    /// Returns one of the [rows](Slot::rows) of an operand that is read.
    #[inline]
    pub fn row(&self, operand: Slot, index: usize) -> &Row {
        &self.rows[self.indexes[operand.input + index] as usize]
    }

    /// Sets one of the rows of a result. A register may be an input too, so read all inputs first.
    #[inline]
    pub fn set_row(&mut self, result: Slot, index: usize, row: &Row) {
        self.rows[self.indexes[result.output + index] as usize].blend(self.lanes, row);
    }

    /// Returns the bits of an element of an operand in one lane.
    #[inline]
    pub fn element(&self, operand: Slot, element: usize, lane: usize) -> u128 {
        let words = operand.words();
        let word = |index| u128::from(self.row(operand, element * words + index)[lane]);
        let bits = (0..words).rev().fold(0, |high, index| high << 32 | word(index));
        bits & u128::MAX >> (128 - operand.type_.bits())
    }

    /// Sets an element of a result in one lane.
    #[inline]
    pub fn set_element(&mut self, result: Slot, element: usize, lane: usize, bits: u128) {
        for index in 0..result.words() {
            let row = self.indexes[result.output + element * result.words() + index];
            self.rows[row as usize][lane] = (bits >> (32 * index)) as u32;
        }
    }
}
