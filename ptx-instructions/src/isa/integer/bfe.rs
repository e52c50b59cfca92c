//! `bfe`, from section 9.7.1.20 of the manual.

#[cfg(feature = "run")]
use crate::{isa::common::integer::field_operand, run::define::*};

crate::ptx_instruction! {
    bfe.type  d, a, b, c;

    .type = { .u32, .u64,
              .s32, .s64 };

    /// Extracts a field of bits, and extends it with zeros or its sign.
    where {
        strict;
        since ptx 2.0, sm_20;
        b, c: .u32 in 0..=255;
        pure;
        computes extract(a, b, c);
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    integers!(head, T in [u32, i32, u64, i64] => |a: T, start: u32, length: u32| {
        let (start, length) = (field_operand(start, T::BITS), field_operand(length, T::BITS));
        // A field that passes the top is cut there. The second shift extends its sign.
        let end = (start + length).min(T::BITS);
        let at_top = a.unbounded_shl(T::BITS - end);
        if length == 0 { 0 } else { at_top.unbounded_shr(T::BITS - end + start) }
    })
}
