//! Follows the bits that nothing wrote, and reports them where they are used.
//!
//! No family says how such bits spread. An operation is tried with several values for them, and the
//! bits of its results that vary are unwritten too. So `and` with zero gives a written result.

use foldhash::HashMap;

use crate::base::diagnostic::Code;
use crate::base::suggest::quoted;
use crate::run::code::{Lowered, Site};
use crate::run::define::head::Slot;
use crate::run::define::operation::Computation;
use crate::run::error::{Halt, Outcome};
use crate::run::machine::grid::Grid;
use crate::run::machine::threads::Registers;
use crate::run::machine::warp::Warp;
use crate::run::row::{Mask, Row, first, lanes_where};
use crate::vocabulary::types::ScalarType;

/// The step that first read an unwritten value, and the row that held it unless memory did.
#[derive(Clone, Copy)]
pub(crate) struct Origin(Site, Option<u32>);

/// What a value is needed for.
#[derive(Clone, Copy)]
pub(crate) enum Use {
    Address,
    Branch,
    Store,
    Operand,
}

/// The unwritten bits of a frame's registers. Empty if they are not followed.
#[derive(Default)]
pub(crate) struct Unwritten {
    /// For each row, the lanes that have any.
    lanes: Vec<Mask>,
    /// Which bits those are. A row that is not here was never written in those lanes.
    bits: HashMap<u32, (Row, Origin)>,
}

impl Unwritten {
    /// Marks all but the constant rows of a function as never written.
    pub fn reset(&mut self, code: &Lowered) {
        self.lanes.clear();
        self.lanes.resize(code.row_count as usize, Mask::MAX);
        self.bits.clear();
        let presets = code.presets.iter().map(|(row, _)| row);
        code.constants
            .iter()
            .map(|(row, _)| row)
            .chain(presets)
            .for_each(|&row| self.lanes[row as usize] = 0);
    }

    #[inline]
    pub fn lanes(&self, row: u32) -> Mask {
        self.lanes.get(row as usize).copied().unwrap_or(0)
    }

    #[inline]
    pub fn clear(&mut self, row: u32, lanes: Mask) {
        if let Some(unwritten) = self.lanes.get_mut(row as usize) {
            *unwritten &= !lanes;
        }
    }

    /// Returns the unwritten bits of a row in some lanes, if there are any.
    #[inline]
    pub fn bits(&self, row: u32, lanes: Mask) -> Option<Row> {
        let lanes = self.lanes(row) & lanes;
        (lanes != 0).then(|| {
            let mut bits = Row::splat(0);
            bits.blend(lanes, self.bits.get(&row).map_or(&Row::splat(u32::MAX), |(bits, _)| bits));
            bits
        })
    }

    pub fn set(&mut self, row: u32, lanes: Mask, bits: &Row, origin: Origin) {
        self.clear(row, lanes);
        let lanes = lanes & lanes_where(|lane| bits[lane] != 0);
        if let Some(unwritten) = self.lanes.get_mut(row as usize).filter(|_| lanes != 0) {
            *unwritten |= lanes;
            let entry = self.bits.entry(row).or_insert((Row::splat(u32::MAX), origin));
            entry.0.blend(lanes, bits);
            entry.1 = origin;
        }
    }

    /// Returns where the unwritten bits of a row come from, for a step that reads it.
    pub fn origin(&self, row: u32, reader: Site) -> Origin {
        self.bits.get(&row).map_or(Origin(reader, Some(row)), |(_, origin)| *origin)
    }
}

impl Site {
    /// Returns the origin of bits that this step loads from memory.
    pub fn loaded(self) -> Origin {
        Origin(self, None)
    }

    /// Fails if there are `lanes`, in which this step uses the unwritten bits of a row.
    pub fn refuse_unwritten(
        self,
        grid: &Grid<'_>,
        registers: &Registers,
        row: u32,
        lanes: Mask,
        use_: Use,
    ) -> Outcome {
        if lanes == 0 || grid.launch.allows(Code::UnwrittenValue) {
            return Ok(());
        }
        let what = match use_ {
            Use::Address => "an address comes from a value that nothing wrote",
            Use::Branch => "a value that nothing wrote decides what runs",
            Use::Store => "a value that nothing wrote is stored where others will read it",
            Use::Operand => "an operand comes from a value that nothing wrote",
        };
        let Origin(site, register) = registers.unwritten.origin(row, self);
        let note = match register.and_then(|row| grid.program.register_name(site.function, row)) {
            Some(name) => format!("nothing had written {} when this read it", quoted(name)),
            None => "nothing had written the memory that this reads".into(),
        };
        let span = grid.span(site);
        Err(Halt::fault(Code::UnwrittenValue, first(lanes), what)
            .amended(|it| it.with_note(span, note)))
    }
}

/// Returns the value that a trial gives the unwritten bits of an input.
fn pattern(trial: usize, input: usize) -> u32 {
    match trial {
        0 => 0,
        1 => u32::MAX,
        2 => (input as u32 % 2).wrapping_sub(1),
        3 => 1,
        _ => 0x9E37_79B9_u32.wrapping_mul(input as u32 + 1),
    }
}

impl Warp<'_> {
    #[inline]
    pub(crate) fn require_written(&self, rows: &[u32], lanes: Mask, use_: Use) -> Outcome {
        match rows.iter().find(|&&row| self.registers.unwritten.lanes(row) & lanes != 0) {
            Some(&row) => {
                let lanes = self.registers.unwritten.lanes(row) & lanes;
                self.site().refuse_unwritten(self.grid, self.registers, row, lanes, use_)
            }
            None => Ok(()),
        }
    }

    /// Works out which bits of a computation's results will be unwritten. Call it before that runs.
    #[inline(always)]
    pub(crate) fn follow_unwritten(
        &mut self,
        computation: &Computation,
        outputs: &[u32],
        inputs: &[u32],
    ) {
        let unwritten = &mut self.registers.unwritten;
        if inputs.iter().fold(0, |lanes, &row| lanes | unwritten.lanes(row)) & self.lanes == 0 {
            return outputs.iter().for_each(|&row| unwritten.clear(row, self.lanes));
        }
        self.try_values(computation, outputs, inputs);
    }

    #[cold]
    fn try_values(&mut self, computation: &Computation, outputs: &[u32], inputs: &[u32]) {
        let (site, lanes) = (self.site(), self.lanes);
        let Registers { rows, unwritten, .. } = &mut *self.registers;
        let unknown: Vec<_> =
            inputs.iter().filter_map(|&row| Some((row, unwritten.bits(row, lanes)?))).collect();
        let changed = outputs.iter().chain(unknown.iter().map(|(row, _)| row));
        let saved: Vec<_> = changed.map(|&row| (row as usize, rows[row as usize])).collect();
        let mut seen = vec![(Row::splat(u32::MAX), Row::splat(0)); outputs.len()];
        for trial in 0..5 {
            for (index, (row, bits)) in unknown.iter().enumerate() {
                let row = &mut rows[*row as usize];
                *row = Row::from_fn(|lane| {
                    row[lane] & !bits[lane] | pattern(trial, index) & bits[lane]
                });
            }
            computation(rows, self.operands, lanes);
            for ((all, any), &row) in seen.iter_mut().zip(outputs) {
                let result = &rows[row as usize];
                (*all, *any) = (
                    Row::from_fn(|it| all[it] & result[it]),
                    Row::from_fn(|it| any[it] | result[it]),
                );
            }
            saved.iter().for_each(|&(row, words)| rows[row] = words);
        }
        // A few trials would seldom hit the one value for which a comparison holds.
        let is_predicate = |row: &u32| {
            self.code.register_at(*row).is_some_and(|(_, it)| it.type_ == ScalarType::Pred)
        };
        let compares =
            outputs.first().is_some_and(is_predicate) && !inputs.iter().any(is_predicate);
        let compared = unknown.iter().fold(0, |all, (row, _)| all | unwritten.lanes(*row));
        let Some(origin) = unknown.first().map(|(row, _)| unwritten.origin(*row, site)) else {
            return;
        };
        for ((all, any), &row) in seen.iter().zip(outputs) {
            let bits =
                Row::from_fn(|lane| all[lane] ^ any[lane] | u32::from(compares) & compared >> lane);
            unwritten.set(row, lanes, &bits, origin);
        }
    }

    /// Returns the lanes in which a row of an operand has bits that nothing wrote.
    pub fn unwritten_lanes(&self, operand: Slot, index: usize) -> Mask {
        self.registers.unwritten.lanes(self.operands[operand.input + index]) & self.lanes
    }

    /// Marks a row of a result as loaded, in some lanes, from memory that nothing wrote.
    pub fn set_unwritten(&mut self, result: Slot, index: usize, lanes: Mask) {
        let (row, origin) = (self.operands[result.output + index], self.site().loaded());
        self.registers.unwritten.set(row, lanes, &Row::splat(u32::MAX), origin);
    }

    /// Returns the bits of a row of an operand that nothing wrote, if there are any.
    pub fn unwritten_bits(&self, operand: Slot, index: usize) -> Option<Row> {
        self.registers.unwritten.bits(self.operands[operand.input + index], self.lanes)
    }

    /// Marks some bits of a row of a result as loaded from memory that nothing wrote.
    pub fn set_unwritten_bits(&mut self, result: Slot, index: usize, bits: &Row) {
        let (row, origin) = (self.operands[result.output + index], self.site().loaded());
        self.registers.unwritten.set(row, self.lanes, bits, origin);
    }

    /// Fails if an operand has bits that nothing wrote.
    pub fn require_operand(&self, operand: Slot) -> Outcome {
        let rows = &self.operands[operand.input..][..operand.rows()];
        self.require_written(rows, self.lanes, Use::Operand)
    }

    /// Makes the results of a guarded computation unwritten in the lanes whose guard is unwritten.
    pub(crate) fn follow_guard(&mut self, guard: u32, lanes: Mask, outputs: &[u32]) {
        let origin = self.registers.unwritten.origin(guard, self.site());
        for &row in outputs {
            self.registers.unwritten.set(row, lanes, &Row::splat(u32::MAX), origin);
        }
    }
}
