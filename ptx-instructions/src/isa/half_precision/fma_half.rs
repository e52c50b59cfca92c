//! `fma`, from section 9.7.4.4 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    fma.rnd{.ftz}{.sat}.f16     d, a, b, c;
    fma.rnd{.ftz}{.sat}.f16x2   d, a, b, c;
    fma.rnd{.ftz}.relu.f16      d, a, b, c;
    fma.rnd{.ftz}.relu.f16x2    d, a, b, c;
    fma.rnd{.relu}.bf16         d, a, b, c;
    fma.rnd{.relu}.bf16x2       d, a, b, c;
    fma.rnd.oob.{relu}.type     d, a, b, c;

    .rnd = { .rn };

    // Beyond the manual: the types of `.oob`, and `.oob` with saturation.
    .type = { .f16, .f16x2, .bf16, .bf16x2 };

    fma.rnd.oob.sat.type        d, a, b, c;

    .type = { .f16, .f16x2 };

    /// Multiplies and adds half-precision floats with one rounding, alone or in pairs.
    where {
        since ptx 4.2, sm_53;
        since ptx 7.0, sm_80 if .relu | .bf16 | .bf16x2;
        since ptx 8.1, sm_90 if .oob;

        require .rn if .f16 | .f16x2;

        pure;
        run compute;

        // Beyond the manual: every rounding for the `.bf16` types.
        also .rnd = { .rz, .rm, .rp } if .bf16 | .bf16x2;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    if head.has(".oob") {
        return Err("the manual does not give the bits of the NaN that `.oob` tests for".into());
    }
    rounded(head, |[a, b, c]| a.mul_add(b, c))
}
