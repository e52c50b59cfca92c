//! `sad`, from section 9.7.1.8 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    sad.type  d, a, b, c;

    .type = { .u16, .u32, .u64,
              .s16, .s32, .s64 };

    /// Adds the distance between two integers to a third.
    where {
        pure;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    integers!(head, T in [u16, i16, u32, i32, u64, i64] => |a: T, b: T, c: T| c.wrapping_add(a.abs_diff(b) as T))
}
