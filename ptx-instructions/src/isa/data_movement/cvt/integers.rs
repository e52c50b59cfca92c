//! The conversions of `cvt` from and to integers.

use crate::isa::common::integer::{extend, is_signed, range};
use crate::run::define::*;

/// Defines a conversion from one integer type to another.
pub(super) fn between_integers(head: &Head<'_>, to: DataType, from: DataType) -> Defined {
    let signs = [to, from].map(is_signed);
    if head.has(".sat") {
        let (least, most) = range(to.bits(), signs[0]);
        return each_lane(head, move |[a]| {
            [extend(a, from.bits(), signs[1]).clamp(least, most) as u64]
        });
    }
    // Flipping a sign bit and then subtracting it extends it, with no shift that differs by type.
    let fit = |type_: DataType| {
        let (mask, sign) =
            (u64::MAX >> (64 - type_.bits()), u64::from(is_signed(type_)) << (type_.bits() - 1));
        move |value: u64| (value & mask ^ sign).wrapping_sub(sign)
    };
    let (read, write) = (fit(from), fit(to));
    match (to.bits(), from.bits()) {
        (64, 64) => copy_bits(head),
        (64, _) => lanewise(head, move |a: u32| read(a.into())),
        (_, 64) => lanewise(head, move |a: u64| write(a) as u32),
        _ => lanewise(head, move |a: u32| write(read(a.into())) as u32),
    }
}

/// Describes the numbers of a type. In a conversion, `.ftz` applies to single precision alone.
pub(super) fn numbers(head: &Head<'_>, type_: DataType) -> Result<Numbers, Unsupported> {
    let numbers = Numbers::new(head, type_)?;
    Ok(Numbers { flushes: numbers.flushes && type_ == DataType::F32, ..numbers })
}

/// Returns the function that rounds to a whole number, or changes nothing if the instruction does not.
pub(super) fn to_whole(head: &Head<'_>) -> fn(f64) -> f64 {
    match head.rounding() {
        Some(Rounding::IntegerNearestEven) => f64::round_ties_even,
        Some(Rounding::IntegerTowardZero) => f64::trunc,
        Some(Rounding::IntegerDown) => f64::floor,
        Some(Rounding::IntegerUp) => f64::ceil,
        _ => |value| value,
    }
}

/// Defines a conversion from an integer to a floating-point number.
pub(super) fn from_integer(head: &Head<'_>, to: DataType, from: DataType) -> Defined {
    if head.modifiers().eq([".rn", ".f32", ".s32"]) {
        return lanewise(head, |a: i32| a as f32);
    }
    let result = numbers(head, to)?;
    each_lane(head, move |[a]| {
        let value = extend(a, from.bits(), is_signed(from));
        let near = value as f64;
        let value = match (value.cmp(&(near as i128)), result.rounding, to) {
            (std::cmp::Ordering::Equal, ..) | (_, Rounding::NearestEven, DataType::F64) => near,
            (order, rounding, _) => {
                let (below, above) =
                    if order.is_gt() { (near, near.next_up()) } else { (near.next_down(), near) };
                let goes_up = match rounding {
                    // Rounding to odd first keeps the second rounding, to a narrower type, correct.
                    _ if to != DataType::F64 => above.to_bits() & 1 == 1,
                    Rounding::TowardZero => value < 0,
                    _ => rounding == Rounding::Up,
                };
                if goes_up { above } else { below }
            }
        };
        [result.write(value, 0)]
    })
}

/// Defines a conversion from a floating-point number to an integer, which saturates.
pub(super) fn to_integer(head: &Head<'_>, to: DataType, from: DataType) -> Defined {
    let (source, round) = (numbers(head, from)?, to_whole(head));
    let (least, most) = range(to.bits(), is_signed(to));
    let top_bit = extend(1 << (to.bits() - 1), to.bits(), is_signed(to));
    let for_nan = if from == DataType::F64 || to.bits() == 64 { top_bit } else { 0 };
    each_lane(head, move |[a]| {
        let value = round(source.read(a, 0));
        [if value.is_nan() { for_nan } else { (value as i128).clamp(least, most) } as u64]
    })
}
