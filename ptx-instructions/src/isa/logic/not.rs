//! `not`, from section 9.7.9.4 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    not.type d, a;

    .type = { .pred, .b16, .b32, .b64 };

    /// Inverts every bit of a value or a predicate.
    where {
        pure;
        computes not(a);
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    integers!(head, T in [bool, u16, u32, u64] => |a: T| !a)
}
