//! Turns a function for one lane into a loop over a warp.

use std::sync::Arc;

use super::head::{Head, Slot};
use super::operation::{Computation, Defined, Operation};
use super::value::{Results, Value};
use crate::run::code::StepKind;
use crate::run::error::Unsupported;
use crate::run::row::{LANES, Mask, Row, Simd, each, rows_for};

/// The most rows that a function for one lane reads and writes together.
const MOST_ROWS: usize = 16;

/// A function from up to five [`Value`]s to its [`Results`].
pub trait LaneFunction<Arguments>: Send + Sync + 'static {
    /// The width of each result and of each argument.
    const BITS: (&[u32], &[u32]);

    /// Runs the function in all lanes, and keeps the results of some.
    #[doc(hidden)]
    fn apply(&self, rows: &mut [Row], operands: &[u32], lanes: Mask);
}

const fn row_count(widths: &[u32]) -> usize {
    match widths {
        [] => 0,
        [bits, rest @ ..] => rows_for(*bits) + row_count(rest),
    }
}

/// Returns the low and the high row of the operand at `position`, and moves past it.
#[inline(always)]
fn next_rows<'a>(
    rows: &'a [Row],
    operands: &[u32],
    position: &mut usize,
    bits: u32,
) -> [&'a Row; 2] {
    let low = &rows[operands[*position] as usize];
    *position += rows_for(bits);
    [low, &rows[operands[*position - 1] as usize]]
}

#[inline(always)]
fn value_in<T: Value>([low, high]: [&Row; 2], lane: usize) -> T {
    let high = if T::BITS > 32 { u64::from(high[lane]) << 32 } else { 0 };
    T::from_bits(u64::from(low[lane]) | high)
}

macro_rules! lane_function {
    ($($argument:ident: $type_:ident),+) => {
        impl<F, R: Results, $($type_: Value),+> LaneFunction<($($type_,)+)> for F
        where
            F: Fn($($type_),+) -> R + Send + Sync + 'static,
        {
            const BITS: (&[u32], &[u32]) = (R::BITS, &[$($type_::BITS),+]);

            #[inline(always)]
            fn apply(&self, rows: &mut [Row], operands: &[u32], lanes: Mask) {
                let outputs = const { row_count(R::BITS) };
                let operands = &operands[..outputs + const { row_count(&[$($type_::BITS),+]) }];
                let mut position = outputs;
                $(let $argument = next_rows(rows, operands, &mut position, $type_::BITS);)+
                let [mut first, mut second, mut third, mut fourth] = [Row::splat(0); 4];
                for lane in 0..LANES {
                    let results = self($(value_in($argument, lane)),+).words();
                    [first[lane], second[lane], third[lane], fourth[lane]] = results;
                }
                rows[operands[0] as usize].blend(lanes, &first);
                if outputs > 1 {
                    rows[operands[1] as usize].blend(lanes, &second);
                }
                if outputs > 2 {
                    rows[operands[2] as usize].blend(lanes, &third);
                }
                if outputs > 3 {
                    rows[operands[3] as usize].blend(lanes, &fourth);
                }
            }
        }
    };
}

lane_function!(a: A);
lane_function!(a: A, b: B);
lane_function!(a: A, b: B, c: C);
lane_function!(a: A, b: B, c: C, d: D);
lane_function!(a: A, b: B, c: C, d: D, e: E);

pub(crate) fn vectorised<A, F: LaneFunction<A>>(function: F) -> Computation {
    let simd = Simd::default();
    Arc::new(move |rows, operands, lanes| {
        simd.run(
            #[inline(always)]
            || function.apply(rows, operands, lanes),
        )
    })
}

/// Defines an instruction by what it computes in one lane, as in `lanewise(head, u32::count_ones)`.
///
/// The arguments are the operands that are read, and the results those that are written, each in
/// the order written. An absent operand reads as zero, and an absent result is dropped. For a packed
/// type such as `.u16x2`, a function of its parts is run on each part.
///
/// The loop is vector code, so the function also meets the stale values of lanes that do not run.
/// It must not panic on any.
pub fn lanewise<A, F: LaneFunction<A>>(head: &Head<'_>, function: F) -> Defined {
    fit(head, vectorised(function), F::BITS)
}

fn fit(
    head: &Head<'_>,
    computation: Computation,
    (results, arguments): (&[u32], &[u32]),
) -> Defined {
    let packed = head.outputs().next().map(|slot| slot.type_).filter(|type_| {
        type_.lanes() > 1 && results.iter().chain(arguments).all(|&bits| bits == type_.lane_bits())
    });
    let parts = packed.map_or(1, |type_| type_.lanes());
    let whole = |widths: &[u32]| widths.iter().map(|bits| bits * parts).collect::<Vec<_>>();
    let (outputs, inputs) = (whole(results), whole(arguments));
    require_rows(&mut head.outputs(), &outputs)?;
    require_rows(&mut head.inputs(), &inputs)?;
    let computation = match packed {
        Some(type_) => {
            on_each_part(computation, parts, type_.lane_bits(), results.len(), arguments.len())
        }
        None => computation,
    };
    let padded_to = Some((row_count(&outputs), row_count(&inputs)));
    Ok(Operation { padded_to, ..Operation::computation(computation) })
}

/// Fails unless each element of the operands takes as many rows as a value of its width.
fn require_rows(slots: &mut dyn Iterator<Item = Slot>, widths: &[u32]) -> Result<(), Unsupported> {
    let mut widths = widths.iter();
    for slot in slots {
        for _ in 0..slot.length {
            if widths.next().map(|&bits| rows_for(bits)) != Some(slot.words()) {
                let (name, type_) = (slot.name, slot.type_);
                return Err(format!("its function has no value for `{name}`, a `{type_}`").into());
            }
        }
    }
    Ok(())
}

/// Runs a computation for values of `bits` on each of the parts of packed operands.
fn on_each_part(
    computation: Computation,
    parts: u32,
    bits: u32,
    outputs: usize,
    inputs: usize,
) -> Computation {
    let in_order: Vec<u32> = (0..MOST_ROWS as u32).collect();
    let words = rows_for(parts * bits);
    Arc::new(move |rows, operands, lanes| {
        let (mut scratch, mut results) = ([Row::splat(0); MOST_ROWS / 2], [Row::splat(0); 4]);
        for start in (0..parts).map(|part| part * bits) {
            let (word, shift) = (start as usize / 32, start % 32);
            for index in outputs..outputs + inputs {
                let row = &rows[operands[index * words + word] as usize];
                scratch[index] = Row::from_fn(|lane| row[lane] >> shift);
            }
            computation(&mut scratch, &in_order, Mask::MAX);
            for index in 0..outputs {
                let (result, part) = (&mut results[index * words + word], &scratch[index]);
                let placed = |lane: usize| (part[lane] & u32::MAX >> (32 - bits)) << shift;
                *result = Row::from_fn(|lane| result[lane] | placed(lane));
            }
        }
        for (&row, result) in operands[..outputs * words].iter().zip(&results) {
            rows[row as usize].blend(lanes, result);
        }
    })
}

/// Defines an instruction by a function of its operands' bits, which runs only in the active lanes.
///
/// Each element of an operand is one value, with zeros above its type's width. Absent operands are
/// as for [`lanewise`]. This is slower than that, but serves every type with one function.
pub fn each_lane<const INPUTS: usize, const OUTPUTS: usize>(
    head: &Head<'_>,
    function: impl Fn([u64; INPUTS]) -> [u64; OUTPUTS] + Send + Sync + 'static,
) -> Defined {
    let erased = move |inputs: &[u64; MOST_ROWS], outputs: &mut [u64; MOST_ROWS]| {
        let results = function(std::array::from_fn(|index| inputs[index]));
        outputs.iter_mut().zip(results).for_each(|(output, result)| *output = result);
    };
    on_active_lanes(head, INPUTS, OUTPUTS, Box::new(erased))
}

type Erased = Box<dyn Fn(&[u64; MOST_ROWS], &mut [u64; MOST_ROWS]) + Send + Sync>;

fn on_active_lanes(head: &Head<'_>, inputs: usize, outputs: usize, function: Erased) -> Defined {
    // Each element, as the position of its first row and its width.
    let elements = |slot: Slot, start: usize| {
        (0..slot.length).map(move |index| (start + index * slot.words(), slot.type_.bits()))
    };
    let read: Vec<_> = head.inputs().flat_map(|slot| elements(slot, slot.input)).collect();
    let written: Vec<_> = head.outputs().flat_map(|slot| elements(slot, slot.output)).collect();
    let is_wide = read.iter().chain(&written).any(|&(_, bits)| bits > 64);
    if read.len() > inputs || written.len() > outputs || inputs.max(outputs) > MOST_ROWS || is_wide
    {
        return Err("its function does not take its operands".into());
    }
    Ok(Operation::computation(Arc::new(move |rows, operands, lanes| {
        let (mut values, mut results) = ([0; MOST_ROWS], [0; MOST_ROWS]);
        for lane in each(lanes) {
            for (value, &(position, bits)) in values.iter_mut().zip(&read) {
                let word =
                    |index: usize| u64::from(rows[operands[position + index] as usize][lane]);
                let high = if bits > 32 { word(1) << 32 } else { 0 };
                *value = (word(0) | high) & u64::MAX >> (64 - bits);
            }
            function(&values, &mut results);
            for (result, &(position, bits)) in results.iter().zip(&written) {
                rows[operands[position] as usize][lane] = *result as u32;
                if bits > 32 {
                    rows[operands[position + 1] as usize][lane] = (result >> 32) as u32;
                }
            }
        }
    })))
}

/// Defines an instruction whose lanes see each other's operands, as a shuffle's do.
///
/// The function gets the lanes that take part and the rows that are read, and gives the rows that are
/// written. Absent operands are as for [`lanewise`].
pub fn across_lanes<const INPUTS: usize, const OUTPUTS: usize>(
    head: &Head<'_>,
    function: impl Fn(Mask, [&Row; INPUTS]) -> [Row; OUTPUTS] + Send + Sync + 'static,
) -> Defined {
    let rows = |slots: &mut dyn Iterator<Item = Slot>| slots.map(Slot::rows).sum::<usize>();
    if rows(&mut head.inputs()) > INPUTS || rows(&mut head.outputs()) > OUTPUTS {
        return Err("its function does not take its operands".into());
    }
    let computation: Computation = Arc::new(move |rows, operands, lanes| {
        let inputs = std::array::from_fn(|index| &rows[operands[OUTPUTS + index] as usize]);
        for (&row, result) in operands.iter().zip(&function(lanes, inputs)) {
            rows[row as usize].blend(lanes, result);
        }
    });
    Ok(Operation { padded_to: Some((OUTPUTS, INPUTS)), ..Operation::computation(computation) })
}

/// Defines an instruction that copies the bits of its first input to its result.
///
/// The two may be cut into elements in different ways, as in `mov.b32 d, {low, high}`.
pub fn copy_bits(head: &Head<'_>) -> Defined {
    let (Some(to), Some(from)) = (head.outputs().next(), head.inputs().next()) else {
        return Err("it has nothing to copy".into());
    };
    let (to_bits, from_bits) = (to.type_.bits() as usize, from.type_.bits() as usize);
    if to.length * to_bits != from.length * from_bits || to.rows().max(from.rows()) > MOST_ROWS {
        return Err("its operands differ in size".into());
    }
    let copy = match (to.rows(), from.rows()) {
        (1, 1) => Operation::computation(vectorised(|word: u32| word)),
        (2, 2) => Operation::computation(vectorised(|low: u32, high: u32| (low, high))),
        _ => repack(to, from),
    };
    Ok(Operation { kind: StepKind::Copying, ..copy })
}

fn repack(to: Slot, from: Slot) -> Operation {
    let (to_bits, from_bits) = (to.type_.bits().min(32), from.type_.bits().min(32));
    let piece = to_bits.min(from_bits);
    let total = to_bits * to.rows() as u32;
    Operation::compute(move |mut operands| {
        let mut results = vec![Row::splat(0); to.rows()];
        for start in (0..total).step_by(piece as usize) {
            let source = operands.row(from, (start / from_bits) as usize);
            let (down, up) = (start % from_bits, start % to_bits);
            let result = &mut results[(start / to_bits) as usize];
            let moved = |lane: usize| (source[lane] >> down & u32::MAX >> (32 - piece)) << up;
            *result = Row::from_fn(|lane| result[lane] | moved(lane));
        }
        results.iter().enumerate().for_each(|(index, row)| operands.set_row(to, index, row));
    })
}

/// Returns the Rust type for each part of a value of a PTX type, by its name.
#[doc(hidden)]
pub fn rust_type(type_: crate::vocabulary::data_type::DataType) -> &'static str {
    use crate::vocabulary::types::TypeKind::{Predicate, Signed};
    match (type_.kind(), type_.lane_bits()) {
        (Predicate, _) => "bool",
        (Signed, 8) => "i8",
        (Signed, 16) => "i16",
        (Signed, 32) => "i32",
        (Signed, 64) => "i64",
        (_, 8) => "u8",
        (_, 16) => "u16",
        (_, 32) => "u32",
        (_, 64) => "u64",
        _ => "",
    }
}

/// Defines an integer instruction for each of its types, as [`lanewise`] does for one.
///
/// In `integers!(head, T in [u32, i32] => |a: T, b: T| a.min(b))`, `T` is the Rust type of the
/// instruction's first type, or of each of its parts. A type that is not signed counts as unsigned.
#[doc(hidden)]
#[macro_export]
macro_rules! __integers {
    ($head:expr, $alias:ident in [$($type_:ident),+] => $function:expr) => {
        match $crate::run::define::rust_type($head.type_at(0)?) {
            $(stringify!($type_) => {
                type $alias = $type_;
                // A cast that one type needs is needless for another.
                #[allow(clippy::unnecessary_cast, clippy::useless_conversion)]
                $crate::run::define::lanewise($head, $function)
            })+
            _ => Err("its type is not supported".into()),
        }
    };
}
