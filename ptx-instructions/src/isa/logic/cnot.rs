//! `cnot`, from section 9.7.9.5 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    cnot.type d, a;

    .type = { .b16, .b32, .b64 };

    /// Gives 1 for zero, and 0 for any other value.
    where {
        pure;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    integers!(head, T in [u16, u32, u64] => |a: T| T::from(a == 0))
}
