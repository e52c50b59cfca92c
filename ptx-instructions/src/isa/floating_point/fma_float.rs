//! `fma`, from section 9.7.3.6 of the manual.

crate::ptx_instruction! {
    fma.rnd{.ftz}{.sat}.f32  d, a, b, c;
    fma.rnd{.ftz}.f32x2      d, a, b, c;
    fma.rnd.f64              d, a, b, c;

    .rnd = { .rn, .rz, .rm, .rp };

    where {
        family FmaFloatForm;
    }
}
