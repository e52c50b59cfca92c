//! `and`, from section 9.7.9.1 of the manual.

#[cfg(feature = "run")]
use crate::{isa::common::integer::bitwise, run::define::*};

crate::ptx_instruction! {
    and.type d, a, b;

    .type = { .pred, .b16, .b32, .b64 };

    /// Gives the bitwise and of two values or predicates.
    where {
        pure;
        computes and(a, b);
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    bitwise(head, |a, b| a & b)
}
