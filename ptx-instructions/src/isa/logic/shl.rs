//! `shl`, from section 9.7.9.8 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    shl.type d, a, b;

    .type = { .b16, .b32, .b64 };

    /// Shifts left, and fills with zeros.
    where {
        strict;
        b: .u32;
        pure;
        computes shift_left(a, b);
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    integers!(head, T in [u16, u32, u64] => T::unbounded_shl)
}
