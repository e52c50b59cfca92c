//! The conversions of `cvt` between floating-point formats, and the fixed-point `.s2f6`.

use super::integers::{numbers, to_whole};
use crate::run::define::*;

/// Defines a conversion between two formats. The first operand gives the highest part.
pub(super) fn between_floats(head: &Head<'_>, to: DataType, from: DataType) -> Defined {
    use DataType::{Bf16, F32, F64};
    let is_exact = !head.flushes_subnormals() && head.saturation().is_none();
    let is_nearest = head.rounding() == Some(Rounding::NearestEven);
    // These keep the payload of a NaN, as the code that `ptxas` makes does.
    match (to, from) {
        (F32, F32) if is_exact && head.modifiers().count() == 2 => copy_bits(head),
        (F32, Bf16) if is_exact => lanewise(head, |a: u16| u32::from(a) << 16),
        (F64, F32) if is_exact => lanewise(head, |a: f32| f64::from(a)),
        (F32, F64) if is_exact && is_nearest => lanewise(head, |a: f64| (a as f32).to_bits()),
        (F32, F64) if head.saturation().is_none() => {
            let result = numbers(head, to)?;
            each_lane(head, move |[a]| {
                let a = f64::from_bits(a);
                [if a.is_nan() { (a as f32).to_bits().into() } else { result.write(a, 0) }]
            })
        }
        _ if head.has(".rna") => to_tf32_ties_away(head),
        _ => part_by_part(head, to, from),
    }
}

/// No GPU has this rounding. `ptxas` does it on the bits, which shows in what becomes of a NaN.
fn to_tf32_ties_away(head: &Head<'_>) -> Defined {
    const LAST_PLACE: u32 = 1 << 13;
    let is_finite = |bits: u32| f32::from_bits(bits).is_finite();
    let saturates = head.saturation().is_some();
    lanewise(head, move |a: u32| {
        let rounded = if is_finite(a) { a + LAST_PLACE / 2 } else { a } & !(LAST_PLACE - 1);
        if saturates && !is_finite(rounded) { rounded - LAST_PLACE } else { rounded }
    })
}

/// The numbers in a source or a result.
#[derive(Clone, Copy)]
enum Parts {
    Float(Numbers),
    /// Two signed bytes that count sixty-fourths.
    Fixed {
        truncates: bool,
        is_rectified: bool,
    },
}

impl Parts {
    fn new(head: &Head<'_>, type_: DataType) -> Result<Self, Unsupported> {
        if type_ == DataType::S2f6x2 {
            return Ok(Self::Fixed { truncates: head.has(".rz"), is_rectified: head.has(".relu") });
        }
        numbers(head, type_).map(Self::Float)
    }

    fn read(&self, bits: u64, part: u32) -> f64 {
        match self {
            Self::Float(numbers) => numbers.read(bits, part),
            Self::Fixed { .. } => f64::from((bits >> (8 * part)) as i8) / 64.0,
        }
    }

    fn write(&self, value: f64, part: u32) -> u64 {
        match *self {
            Self::Float(numbers) => numbers.write(value, part),
            Self::Fixed { truncates, is_rectified } => {
                let steps = if truncates { value * 64.0 } else { (value * 64.0).round_ties_even() };
                let steps = if value.is_nan() { i8::MAX } else { steps as i8 };
                u64::from(if is_rectified { steps.max(0) } else { steps } as u8) << (8 * part)
            }
        }
    }
}

fn part_by_part(head: &Head<'_>, to: DataType, from: DataType) -> Defined {
    let (result, mut source) = (Parts::new(head, to)?, Parts::new(head, from)?);
    let has_one_scale = head.has(".scaled::n1::ue8m0");
    if let Parts::Float(source) = &mut source {
        // The manual flushes the source for `.f16` too, but `ptxas` and the GPU do not.
        source.flushes = source.flushes && to != DataType::F16 || has_one_scale;
    }
    // The scale factor or the random bits follow the sources.
    let sources = (to.lanes() / from.lanes()) as usize;
    let has_extra = head.optional("scale-factor").or(head.optional("rbits")).is_some();
    if head.inputs().map(|it| it.length).sum::<usize>() != sources + usize::from(has_extra) {
        return Err("its operands have an unusual shape".into());
    }
    let (adjust, forbids_negative_zero) = (adjustment(head, to, from)?, head.has(".pzo"));
    each_lane(head, move |operands: [u64; 5]| {
        let convert = |part: u32| {
            let operand = operands[sources - 1 - (part / from.lanes()) as usize];
            let value = adjust(source.read(operand, part % from.lanes()), operands[sources], part);
            let bits = result.write(value, part);
            if forbids_negative_zero && result.read(bits, part) == 0.0 { 0 } else { bits }
        };
        [(0..to.lanes()).map(convert).sum()]
    })
}

/// Changes a number before it is written, given the operand after the sources and its part.
type Adjustment = Box<dyn Fn(f64, u64, u32) -> f64 + Send + Sync>;

fn adjustment(head: &Head<'_>, to: DataType, from: DataType) -> Result<Adjustment, Unsupported> {
    if head.has(".rs") {
        let random_bits = match to {
            DataType::F16x2 => 13,
            DataType::Bf16x2 => 16,
            _ => return Err("the manual does not say how two numbers share random bits".into()),
        };
        let format = numbers(head, to)?.format;
        return Ok(Box::new(move |value, random, part| {
            let random = random >> (16 * part) & !(u64::MAX << random_bits);
            round_at_random(value, format, random as f64 * power_of_two(-random_bits))
        }));
    }
    if head.optional("scale-factor").is_some() {
        let scales = Numbers::new(head, DataType::Ue8m0x2)?;
        let has_two = head.has(".scaled::n2::ue8m0");
        let widens = to.lane_bits() > from.lane_bits();
        return Ok(Box::new(move |value, factors, part| {
            let factor = scales.read(factors, if has_two { part } else { 0 });
            if widens { value * factor } else { value / factor }
        }));
    }
    let round = to_whole(head);
    Ok(Box::new(move |value, _, _| round(value)))
}

/// Adds a fraction of the format's last place to a magnitude, and drops what is below that place.
fn round_at_random(value: f64, format: Format, fraction: f64) -> f64 {
    if !value.is_normal() {
        return value;
    }
    let exponent = libm::ilogb(value).max(format.min_exponent());
    let last_place = power_of_two(exponent - format.fraction_bits as i32);
    ((value.abs() / last_place + fraction).floor() * last_place).copysign(value)
}
