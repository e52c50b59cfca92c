//! Products and bit fields of integers.

use crate::run::define::*;

/// An integer whose products have a type of twice the width.
pub(crate) trait Factor: Copy {
    /// Returns the upper half of the full product.
    fn mul_hi(self, other: Self) -> Self;
}

macro_rules! factors {
    ($($narrow:ty => $wide:ty),+) => {$(
        impl Factor for $narrow {
            #[inline(always)]
            fn mul_hi(self, other: Self) -> Self {
                (<$wide>::from(self) * <$wide>::from(other) >> <$narrow>::BITS) as Self
            }
        }
    )+};
}

factors!(u16 => u32, i16 => i32, u32 => u64, i32 => i64, u64 => u128, i64 => i128);

/// Defines an operation on each bit of two predicates or values.
pub(crate) fn bitwise(
    head: &Head<'_>,
    operation: impl Fn(u32, u32) -> u32 + Send + Sync + 'static,
) -> Defined {
    match head.type_at(0)?.bits() {
        64 => lanewise(head, move |a: Words, b: Words| Words {
            low: operation(a.low, b.low),
            high: operation(a.high, b.high),
        }),
        32 => lanewise(head, operation),
        16 => lanewise(head, move |a: u16, b: u16| operation(a.into(), b.into()) as u16),
        _ => lanewise(head, move |a: bool, b: bool| operation(a.into(), b.into()) != 0),
    }
}

/// Defines `mad`, and `mul`, which has nothing to add.
pub(crate) fn multiply_add(head: &Head<'_>) -> Defined {
    if head.has(".sat") {
        return lanewise(head, |a: i32, b: i32, c: i32| a.mul_hi(b).saturating_add(c));
    }
    if head.has(".hi") {
        return integers!(head, T in [u16, i16, u32, i32, u64, i64] => |a: T, b: T, c: T| a.mul_hi(b).wrapping_add(c));
    }
    match (head.has(".wide"), head.type_at(0)?) {
        (true, DataType::U16) => {
            lanewise(head, |a: u16, b: u16, c: u32| c.wrapping_add(a as u32 * b as u32))
        }
        (true, DataType::S16) => {
            lanewise(head, |a: i16, b: i16, c: i32| c.wrapping_add(a as i32 * b as i32))
        }
        (true, DataType::U32) => {
            lanewise(head, |a: u32, b: u32, c: u64| c.wrapping_add(a as u64 * b as u64))
        }
        (true, _) => lanewise(head, |a: i32, b: i32, c: i64| c.wrapping_add(a as i64 * b as i64)),
        (false, _) => {
            integers!(head, T in [u16, i16, u32, i32, u64, i64] => |a: T, b: T, c: T| a.wrapping_mul(b).wrapping_add(c))
        }
    }
}

/// Returns the low `bits` of a value as a number, with or without a sign.
#[inline(always)]
pub(crate) fn extend(value: u64, bits: u32, is_signed: bool) -> i128 {
    let at_top = u128::from(value).unbounded_shl(128 - bits);
    if is_signed {
        (at_top as i128).unbounded_shr(128 - bits)
    } else {
        at_top.unbounded_shr(128 - bits) as i128
    }
}

/// Returns the least and the greatest number with this many bits.
#[inline(always)]
pub(crate) fn range(bits: u32, is_signed: bool) -> (i128, i128) {
    if is_signed { (-1 << (bits - 1), (1 << (bits - 1)) - 1) } else { (0, (1 << bits) - 1) }
}

/// Returns the position or length that an operand gives for a field in a value of `bits`.
///
/// The manual takes the low byte, but for 64 bits a GPU takes the whole operand.
#[inline(always)]
pub(crate) fn field_operand(operand: u32, bits: u32) -> u32 {
    if bits == 64 { operand.min(0xFF) } else { operand & 0xFF }
}

pub(crate) fn is_signed(type_: DataType) -> bool {
    type_.kind() == TypeKind::Signed
}

/// Defines `mad24`, and `mul24`, which has nothing to add.
pub(crate) fn multiply_add_24(head: &Head<'_>) -> Defined {
    let (is_signed, saturates) = (is_signed(head.type_at(0)?), head.has(".sat"));
    let shift = if head.has(".hi") { 16 } else { 0 };
    each_lane(head, move |[a, b, c]| {
        let product = ((extend(a, 24, is_signed) * extend(b, 24, is_signed)) >> shift) as i32;
        [if saturates { product.saturating_add(c as i32) } else { product.wrapping_add(c as i32) }
            as u64]
    })
}

/// Defines `dp2a` and `dp4a`. `a` has `count` parts, which multiply the bytes of `b` from `first` on.
pub(crate) fn dot_product(head: &Head<'_>, count: u32, first: u32) -> Defined {
    let (bits, signs) = (32 / count, [head.type_at(0)?, head.type_at(1)?].map(is_signed));
    let part = |value: u32, start: u32, bits: u32, is_signed: bool| {
        let at_top = value << (32 - bits - start);
        if is_signed { at_top as i32 >> (32 - bits) } else { (at_top >> (32 - bits)) as i32 }
    };
    lanewise(head, move |a: u32, b: u32, c: i32| {
        let product = |index| {
            part(a, index * bits, bits, signs[0]) * part(b, (first + index) * 8, 8, signs[1])
        };
        (0..count).map(product).fold(c, i32::wrapping_add)
    })
}
