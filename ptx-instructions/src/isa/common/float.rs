//! Floating-point operations that several formats have.

use crate::run::define::*;

/// Returns the minimum or the maximum of two numbers. -0.0 is below 0.0, and a single NaN is ignored.
#[inline(always)]
pub(crate) fn extreme(a: f64, b: f64, is_max: bool) -> f64 {
    let is_less = a < b || (a == b && a.is_sign_negative());
    if !a.is_nan() && (b.is_nan() || is_less != is_max) { a } else { b }
}

/// Returns the function by which a reduction takes the `.min` or the `.max` of two 32-bit values.
pub(crate) fn extreme_word(head: &Head<'_>) -> impl Fn(u32, u32) -> u32 + Copy + use<> {
    let [is_max, is_absolute, keeps_nan, is_float, is_signed] =
        [".max", ".abs", ".NaN", ".f32", ".s32"].map(|it| head.has(it));
    let number = move |bits: u32| match () {
        _ if is_absolute => f64::from(f32::from_bits(bits).abs()),
        _ if is_float => f32::from_bits(bits).into(),
        _ if is_signed => (bits as i32).into(),
        _ => bits.into(),
    };
    move |a, b| {
        let (a, b) = (number(a), number(b));
        let has_nan = keeps_nan && (a.is_nan() || b.is_nan());
        let result = if has_nan { f64::NAN } else { extreme(a, b, is_max) };
        if is_float { Value::to_bits(result as f32) as u32 } else { result as i64 as u32 }
    }
}

/// Defines `min`.
pub(crate) fn minimum(head: &Head<'_>) -> Defined {
    min_or_max(head, false)
}

/// Defines `max`.
pub(crate) fn maximum(head: &Head<'_>) -> Defined {
    min_or_max(head, true)
}

fn min_or_max(head: &Head<'_>, is_max: bool) -> Defined {
    let [keeps_nan, is_absolute, xors_signs] = [".NaN", ".abs", ".xorsign"].map(|it| head.has(it));
    let pick = move |a: f64, b: f64| {
        let sign =
            if xors_signs && a.is_sign_negative() != b.is_sign_negative() { -1.0 } else { 1.0 };
        let (a, b) = if is_absolute { (a.abs(), b.abs()) } else { (a, b) };
        if keeps_nan && (a.is_nan() || b.is_nan()) {
            f64::NAN
        } else {
            extreme(a, b, is_max) * sign
        }
    };
    if head.optional("c").is_some() {
        reals(head, move |[a, b, c]| pick(pick(a, b), c))
    } else if head.modifiers().eq([".f32"]) {
        lanewise(head, move |a: f32, b: f32| extreme(a.into(), b.into(), is_max) as f32)
    } else {
        reals(head, move |[a, b]| pick(a, b))
    }
}

/// Defines `abs` or `neg`, as a function of a value's bits and those of its signs.
pub(crate) fn change_sign(head: &Head<'_>, change: fn(u64, u64) -> u64) -> Defined {
    let type_ = head.type_at(0)?;
    if head.flushes_subnormals() {
        return reals(head, move |[a]| f64::from_bits(change(a.to_bits(), 1 << 63)));
    }
    let signs = (1..=type_.lanes()).map(|part| 1 << (part * type_.lane_bits() - 1)).sum();
    // Either change is `a & kept ^ flipped`, which needs no call for each lane.
    let flipped = change(0, signs);
    let kept = change(u64::MAX, signs) ^ flipped;
    match type_.bits() {
        64 => lanewise(head, move |a: u64| a & kept ^ flipped),
        _ => lanewise(head, move |a: u32| a & kept as u32 ^ flipped as u32),
    }
}

/// Defines an `.f64` approximation that reads only the upper 32 bits, and zeroes the result's lower ones.
pub(crate) fn on_upper_word(head: &Head<'_>, function: fn(f64) -> f64) -> Defined {
    const UPPER_WORD: u64 = u64::MAX << 32;
    each_lane(head, move |[a]| {
        let result = Format::F64.flush(function(Format::F64.flush(f64::from_bits(a & UPPER_WORD))));
        [if result.is_nan() { u64::MAX >> 1 } else { result.to_bits() } & UPPER_WORD]
    })
}

/// Returns whether an instruction is single-precision arithmetic with `.ftz` that the host can do.
pub(crate) fn is_native_ftz(head: &Head<'_>) -> bool {
    head.flushes_subnormals() && native_type(head) == Some(DataType::F32)
}

/// Flushes a result that is subnormal at full precision, even if it was rounded up to a normal number.
///
/// `doubled` is the operation's result for twice the value, which keeps the full precision.
#[inline(always)]
pub(crate) fn flush(result: f32, doubled: f32) -> Ftz {
    Ftz(if doubled.abs() < 2.0 * f32::MIN_POSITIVE { 0_f32.copysign(result) } else { result })
}

/// Defines `fma` and `mad`.
pub(crate) fn fused(head: &Head<'_>) -> Defined {
    if is_native_ftz(head) {
        return lanewise(head, |Ftz(a), Ftz(b), Ftz(c)| {
            flush(a.mul_add(b, c), (2.0 * a).mul_add(b, 2.0 * c))
        });
    }
    floats!(head, |a, b, c| a.mul_add(b, c))
}

/// Defines `sin` or `cos`.
pub(crate) fn circular(head: &Head<'_>, function: fn(f64) -> f64) -> Defined {
    if head.has(".2pi") {
        // `ptxas` leaves out the division by 2π that it otherwise does, so the angle is in turns.
        return reals(head, move |[turns]| function(turns % 1.0 * std::f64::consts::TAU));
    }
    reals(head, move |[a]| function(a))
}
