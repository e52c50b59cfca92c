//! `sub`, from section 9.7.5.2 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    sub{.rnd}{.sat}.cdtype.atype  d, a, c;     as SubMixedF32
    sub{.rnd}.dtype2.atype2.ctype2   d, a, c;  as SubMixedF32x2
    sub.rz.ftz.dtype3.atype3.ctype2  d, a, c;  as SubMixedF16x2
    sub.rz.dtype4.atype3.ctype2      d, a, c;  as SubMixedBf16x2

    .atype = { .f16, .bf16 };
    .rnd   = { .rn, .rz, .rm, .rp };
    .cdtype = { .f32 };
    .atype2 = { .f16x2, .bf16x2 };
    .dtype2 = .ctype2 = .atype3 = { .f32x2 };
    .dtype3 = { .f16x2 };
    .dtype4 = { .bf16x2 };

    /// Subtracts floats of different precisions.
    where {
        like add_mixed;
        run compute;

        // Beyond the manual: a narrowed result needs no rounding modifier.
        optional .rz if .dtype3 | .dtype4;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    rounded(head, |[a, c]| a - c)
}
