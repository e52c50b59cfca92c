//! `sub`, from section 9.7.3.4 of the manual.

crate::ptx_instruction! {
    sub{.rnd}{.ftz}{.sat}.f32  d, a, b;
    sub{.rnd}{.ftz}.f32x2      d, a, b;
    sub{.rnd}.f64              d, a, b;

    .rnd = { .rn, .rz, .rm, .rp };

    where {
        family SubFloatForm;
    }
}
