//! `add`, from section 9.7.5.1 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    add{.rnd}{.sat}.cdtype.atype  d, a, c;  as AddMixedF32

    add{.rnd}.dtype2.atype2.ctype2   d, a, c;  as AddMixedF32x2
    add.rz.ftz.dtype3.atype3.ctype2  d, a, c;  as AddMixedF16x2
    add.rz.dtype4.atype3.ctype2      d, a, c;  as AddMixedBf16x2

    .atype = { .f16, .bf16 };
    .cdtype = { .f32 };
    .atype2 = { .f16x2, .bf16x2 };
    .dtype2 = .ctype2 = .atype3 = { .f32x2 };
    .dtype3 = { .f16x2 };
    .dtype4 = { .bf16x2 };
    .rnd   = { .rn, .rz, .rm, .rp };

    /// Adds floats of different precisions.
    where {
        since ptx 8.6, sm_100;
        since ptx 9.4, sm_107f if .f32x2;

        a: type[1];
        c: type[2] if .ctype2;

        pure;
        run compute;

        // Beyond the manual: a narrowed result needs no rounding modifier.
        optional .rz if .dtype3 | .dtype4;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    rounded(head, |[a, c]| a + c)
}
