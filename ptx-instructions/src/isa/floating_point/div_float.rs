//! `div`, from section 9.7.3.8 of the manual.

#[cfg(feature = "run")]
use crate::{
    isa::common::float::{flush, is_native_ftz},
    run::define::*,
};

crate::ptx_instruction! {
    div.approx{.ftz}.f32  d, a, b;
    div.full{.ftz}.f32    d, a, b;
    div.rnd{.ftz}.f32     d, a, b;
    div.rnd.f64           d, a, b;

    .rnd = { .rn, .rz, .rm, .rp };

    // Beyond the manual: the form before PTX 1.4.
    div.type  d, a, b;  as DivLegacy

    .type = { .f32, .f64 };

    /// Divides one float by another, exactly or approximately.
    where {
        opcode div.full;

        since ptx 1.4 if .approx | .full | .ftz;
        since sm_20 if .rnd & .f32 | .rz | .rm | .rp;

        forbid ptx 1.4 "`div.f32` needs `.approx`, `.full` or rounding from PTX 1.4 on"
            if DivLegacy & .f32;
        forbid ptx 1.4 "`div.f64` needs a rounding modifier from PTX 1.4 on" if DivLegacy & .f64;

        pure;
        implies .approx if .full;
        implies .approx, .ftz if DivLegacy & .f32;
        implies .rn if DivLegacy & .f64;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    if head.is_approximate() && !head.has(".full") {
        // The reciprocal of a divisor above 2^126 is subnormal, and becomes zero.
        return reals(head, |[a, b]| {
            if Format::F32.flush(b.recip()) == 0.0 { a * 0_f64.copysign(b) } else { a / b }
        });
    }
    if is_native_ftz(head) {
        return lanewise(head, |Ftz(a), Ftz(b)| flush(a / b, 2.0 * a / b));
    }
    floats!(head, |a, b| a / b)
}
