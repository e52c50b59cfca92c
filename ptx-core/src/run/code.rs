//! A function in the form that runs: a flat list of steps over rows.

use std::ops::Range;
use std::sync::Arc;

use super::define::operation::{Computation, Stage};
use super::memory::layout::Layout;
use crate::analysis::index::entity::EntityId;
use crate::symbols::resolved::ids::{RegisterId, StatementId};
use crate::vocabulary::special_register::SpecialRegister;
use crate::vocabulary::types::ScalarType;

/// A lowered kernel or function.
///
/// Its blocks lie so that a loop comes whole before what follows it, and a join after its arms.
/// Lanes that have parted therefore meet again if those at the lowest step run first.
#[derive(Default)]
pub(crate) struct Lowered {
    pub steps: Vec<Step>,
    /// The statement of each step. A jump that only joins two blocks has none.
    pub origins: Vec<Option<StatementId>>,
    /// The operands of all steps.
    pub operands: Vec<u32>,
    pub row_count: u32,
    pub holds_registers: bool,
    /// The rows of each register that is used, by its id.
    pub registers: Vec<Option<RegisterRows>>,
    /// The first row of each of those registers, in rising order.
    pub owners: Vec<(u32, RegisterId)>,
    /// The rows that hold the same throughout a launch.
    pub constants: Vec<(u32, Fixed)>,
    /// The rows that are filled when the function is entered.
    pub presets: Vec<(u32, Preset)>,
    /// The `.local` and `.param` variables.
    pub frame: Layout,
    pub frame_alignment: u32,
    pub parameters: Vec<Location>,
    pub results: Vec<Location>,
    pub calls: Vec<Call>,
    /// The steps that each indexed branch leads to.
    pub tables: Vec<Vec<u32>>,
}

/// A step of a function.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Site {
    pub function: EntityId,
    pub step: u32,
}

pub(crate) struct Step {
    pub action: Action,
    /// The row of the predicate, and the value that lets a lane run the step.
    pub guard: Option<(u32, bool)>,
    pub meeting: Meeting,
    pub kind: StepKind,
    /// Its part of [`Lowered::operands`]: the rows written, the rows read, and then constant words.
    pub operands: Range<u32>,
    pub outputs: u16,
    pub inputs: u16,
}

impl Step {
    /// Returns what the step computes, if that is all it does and it has no guard.
    #[inline(always)]
    pub fn plain_computation(&self) -> Option<&Computation> {
        match (&self.action, self.guard, self.meeting) {
            (Action::Stage(Stage::Compute(computation)), None, Meeting::None) => Some(computation),
            _ => None,
        }
    }
}

/// How a step treats the registers that asynchronous work holds.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum StepKind {
    /// It may not touch them.
    #[default]
    Ordinary,
    /// It copies rows, and a copy of a held row is held too.
    Copying,
    /// It starts such work, which may share them with earlier work.
    Holding,
}

pub(crate) enum Action {
    Stage(Stage),
    Jump(u32),
    /// Goes to the entry of this table that the step's input picks.
    Switch(u32),
    /// Makes the call with this index.
    Call(u32),
    Return,
    Exit,
    Trap,
    Unsupported(Arc<str>),
}

/// The lanes that must all have arrived before a step runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Meeting {
    None,
    /// All of the warp that have not exited, at this very step.
    Warp,
    /// Those that the operand at `position` names, at steps of the same `kind`.
    Members {
        position: u16,
        kind: u32,
    },
}

/// The rows of a register: `words` for each of its `components`.
#[derive(Clone, Copy)]
pub(crate) struct RegisterRows {
    pub first: u32,
    pub words: u32,
    pub components: u32,
    pub type_: ScalarType,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Fixed {
    Word(u32),
    /// A word of the address of a `.global` or `.const` variable.
    Address(EntityId, u8),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Preset {
    /// The address of a `.shared` variable in the thread's block.
    Shared(EntityId),
    /// The address at this offset in the frame.
    Frame(u32),
    /// A component of a special register, or a word of a wide one.
    Special(SpecialRegister, u8),
}

/// Where an argument or a result of a call is kept.
#[derive(Clone)]
pub(crate) enum Location {
    Rows(Vec<u32>),
    Frame { offset: u32, words: u32 },
}

impl Location {
    pub fn words(&self) -> usize {
        match self {
            Self::Rows(rows) => rows.len(),
            Self::Frame { words, .. } => *words as usize,
        }
    }
}

pub(crate) struct Call {
    /// `None` if the step's input points to the callee.
    pub callee: Option<EntityId>,
    pub arguments: Vec<Location>,
    pub results: Vec<Location>,
}

impl Lowered {
    /// Returns the register that a row belongs to, unless the row holds a constant or a temporary value.
    pub fn register_at(&self, row: u32) -> Option<(RegisterId, RegisterRows)> {
        let index = self.owners.partition_point(|&(first, _)| first <= row).checked_sub(1)?;
        let id = self.owners[index].1;
        self.registers[id.index()]
            .filter(|it| row < it.first + it.words * it.components)
            .map(|it| (id, it))
    }

    #[inline(always)]
    pub fn operands_of(&self, step: &Step) -> &[u32] {
        &self.operands[step.operands.start as usize..step.operands.end as usize]
    }

    /// Returns the rows that a step writes and those that it reads.
    #[inline(always)]
    pub fn rows_of(&self, step: &Step) -> (&[u32], &[u32]) {
        self.operands_of(step)[..usize::from(step.outputs + step.inputs)]
            .split_at(step.outputs.into())
    }
}
