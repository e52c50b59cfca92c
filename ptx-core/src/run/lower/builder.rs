//! The code of a function while it is lowered: its rows, its frame and its steps so far.

use foldhash::HashMap;

use crate::lex::name::Name;
use crate::run::code::{Action, Fixed, Lowered, Meeting, Preset, RegisterRows, Step, StepKind};
use crate::run::define::operation::{Computation, Stage};
use crate::run::error::Unsupported;
use crate::run::program::Program;
use crate::run::row::{ZERO, rows_for};
use crate::symbols::resolved::ResolvedFunction;
use crate::symbols::resolved::ids::{RegisterId, StatementId};
use crate::symbols::resolved::names::BoundName;
use crate::symbols::symbol::SymbolId;
use crate::tree::storage::Storage;
use crate::vocabulary::types::ScalarType;

pub(super) type Lowering<T = ()> = Result<T, Unsupported>;

/// The names of the statement at hand that are still to come, in the order written.
pub(super) type Names<'n, 'a> = &'n mut dyn Iterator<Item = BoundName<'a>>;

/// The free bytes after each variable of a frame.
const FRAME_GAP: u32 = 16;

pub(super) struct Builder<'a> {
    pub program: &'a Program<'a>,
    pub function: &'a ResolvedFunction,
    pub code: Lowered,
    /// The statement at hand, and its guard.
    pub statement: Option<StatementId>,
    pub guard: Option<(u32, bool)>,
    /// The steps that finish the statement's results, as their computation, output and input.
    pub pending: Vec<(Computation, u32, u32)>,
    constants: HashMap<Fixed, u32>,
    presets: HashMap<Preset, u32>,
    frame_offsets: HashMap<SymbolId, u32>,
    /// The rows for values that last for one statement, and how many of them it has taken.
    temporaries: (Vec<u32>, usize),
}

impl<'a> Builder<'a> {
    pub fn new(program: &'a Program<'a>, function: &'a ResolvedFunction) -> Self {
        let registers = vec![None; function.registers().len()];
        Self {
            program,
            function,
            code: Lowered {
                row_count: ZERO + 1,
                registers,
                frame_alignment: 16,
                ..Lowered::default()
            },
            statement: None,
            guard: None,
            pending: Vec::new(),
            constants: HashMap::from_iter([(Fixed::Word(0), ZERO)]),
            presets: HashMap::default(),
            frame_offsets: HashMap::default(),
            temporaries: (Vec::new(), 0),
        }
    }

    pub fn finish(mut self) -> Lowered {
        self.code.constants = self.constants.into_iter().map(|(value, row)| (row, value)).collect();
        self.code.presets = self.presets.into_iter().map(|(value, row)| (row, value)).collect();
        self.code
    }

    pub fn start_statement(&mut self, statement: Option<StatementId>) {
        (self.statement, self.guard, self.temporaries.1) = (statement, None, 0);
        self.pending.clear();
    }

    pub fn emit(
        &mut self,
        action: Action,
        meeting: Meeting,
        [outputs, inputs, words]: [&[u32]; 3],
    ) {
        let start = self.code.operands.len() as u32;
        self.code.operands.extend(outputs.iter().chain(inputs).chain(words));
        let operands = start..self.code.operands.len() as u32;
        let (outputs, inputs) = (outputs.len() as u16, inputs.len() as u16);
        self.code.steps.push(Step {
            action,
            guard: self.guard,
            meeting,
            kind: StepKind::Ordinary,
            operands,
            outputs,
            inputs,
        });
        self.code.origins.push(self.statement);
    }

    pub fn emit_control(&mut self, action: Action, inputs: &[u32]) {
        self.emit(action, Meeting::None, [&[], inputs, &[]]);
    }

    /// Adds a step that computes `N` temporary rows, and returns them.
    pub fn prepare<const N: usize>(&mut self, stage: Stage, inputs: &[u32]) -> [u32; N] {
        let rows = std::array::from_fn(|_| self.temporary());
        self.emit(Action::Stage(stage), Meeting::None, [&rows, inputs, &[]]);
        rows
    }

    fn new_rows(code: &mut Lowered, count: u32) -> u32 {
        code.row_count += count;
        code.row_count - count
    }

    fn temporary(&mut self) -> u32 {
        let (rows, taken) = &mut self.temporaries;
        if *taken == rows.len() {
            rows.push(Self::new_rows(&mut self.code, 1));
        }
        *taken += 1;
        rows[*taken - 1]
    }

    pub fn fixed(&mut self, value: Fixed) -> u32 {
        *self.constants.entry(value).or_insert_with(|| Self::new_rows(&mut self.code, 1))
    }

    pub fn constant(&mut self, bits: u64) -> [u32; 2] {
        [bits as u32, (bits >> 32) as u32].map(|word| self.fixed(Fixed::Word(word)))
    }

    pub fn preset(&mut self, value: Preset) -> u32 {
        *self.presets.entry(value).or_insert_with(|| Self::new_rows(&mut self.code, 1))
    }

    fn new_register(&mut self, type_: ScalarType, components: u32) -> RegisterRows {
        let words = rows_for(type_.bits()) as u32;
        RegisterRows {
            first: Self::new_rows(&mut self.code, words * components),
            words,
            components,
            type_,
        }
    }

    /// Returns the rows of a register, which it gets when it is first used.
    #[inline]
    pub fn register(&mut self, id: RegisterId) -> RegisterRows {
        if let Some(rows) = self.code.registers[id.index()] {
            return rows;
        }
        let symbol = self.function.register(id).and_then(|name| self.program.source.symbol(name));
        let type_ = symbol.and_then(|it| it.scalar_type()).unwrap_or(ScalarType::Pred);
        let rows = self.new_register(type_, symbol.map_or(1, |it| it.lanes()));
        self.code.owners.push((rows.first, id));
        *self.code.registers[id.index()].insert(rows)
    }

    /// Makes room for a variable in the frame, and returns its offset.
    pub fn place_in_frame(&mut self, name: &Name, storage: Storage<'_>) -> Lowering<u32> {
        let bytes = storage.bytes().ok_or("an array of unstated size cannot be on the stack")?;
        self.code.frame_alignment = self.code.frame_alignment.max(storage.aligned_to());
        let offset = self.code.frame.place(name.clone(), bytes, storage.aligned_to(), FRAME_GAP);
        offset.ok_or_else(|| "the variables of its function are too large for a stack".into())
    }

    /// Returns the offset of a variable in the frame, which it gets when it is first used.
    pub fn frame_offset(
        &mut self,
        id: SymbolId,
        name: &Name,
        storage: Storage<'_>,
    ) -> Lowering<u32> {
        if let Some(&offset) = self.frame_offsets.get(&id) {
            return Ok(offset);
        }
        let offset = self.place_in_frame(name, storage)?;
        self.frame_offsets.insert(id, offset);
        Ok(offset)
    }

    /// Returns the offset of a variable in the frame, if the function uses it.
    pub fn used_frame_offset(&self, id: SymbolId) -> Option<u32> {
        self.frame_offsets.get(&id).copied()
    }
}
