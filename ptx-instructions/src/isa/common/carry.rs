//! Sums that read the carry flag, write it, or both.

use super::integer::{extend, is_signed, range};
use crate::run::define::*;

/// Defines `add.cc` and `addc`.
pub(crate) fn add(head: &Head<'_>) -> Defined {
    with_carry(head, Carried::Add)
}

/// Defines `sub.cc` and `subc`.
pub(crate) fn subtract(head: &Head<'_>) -> Defined {
    with_carry(head, Carried::Subtract)
}

/// Defines `mad.cc` and `madc`.
pub(crate) fn multiply_add(head: &Head<'_>) -> Defined {
    with_carry(head, Carried::MultiplyAdd)
}

/// What an instruction with a carry does besides adding it.
#[derive(Clone, Copy, PartialEq)]
enum Carried {
    Add,
    Subtract,
    MultiplyAdd,
}

fn with_carry(head: &Head<'_>, kind: Carried) -> Defined {
    let type_ = head.type_at(0)?;
    let (bits, is_signed) = (type_.bits(), is_signed(type_));
    let (shift, saturates) = (if head.has(".hi") { bits } else { 0 }, head.has(".sat"));
    let is_subtraction = kind == Carried::Subtract;
    // A GPU subtracts by adding the complement, so its flag is set when there is no borrow.
    let no_carry = is_subtraction && head.inputs().all(|it| it.name != "carry");
    each_lane(head, move |[a, b, third, fourth]| {
        let (a, b, carry) = match kind {
            Carried::MultiplyAdd => {
                let product = extend(a, bits, is_signed).wrapping_mul(extend(b, bits, is_signed));
                ((product >> shift) as u64, third, fourth)
            }
            _ => (a, if is_subtraction { !b } else { b }, third | u64::from(no_carry)),
        };
        let sum = extend(a, bits, saturates) + extend(b, bits, saturates) + i128::from(carry);
        let (least, most) = range(bits, true);
        [if saturates { sum.clamp(least, most) } else { sum } as u64, (sum >> bits) as u64 & 1]
    })
}
