//! `ex2`, from section 9.7.3.21 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    ex2.approx{.ftz}.f32  d, a;

    // Beyond the manual: the form before PTX 1.4.
    ex2.f32  d, a;  as Ex2Legacy

    /// Approximates 2 to the power of a float.
    where {
        since ptx 1.4 if .approx;
        forbid ptx 1.4 "`ex2.f32` needs `.approx` from PTX 1.4 on" if Ex2Legacy;
        pure;
        implies .approx, .ftz if Ex2Legacy;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    reals(head, |[a]| libm::exp2(a))
}
