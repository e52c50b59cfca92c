//! `fma`, from section 9.7.3.6 of the manual.

crate::ptx_instruction! {
    fma.rnd{.ftz}{.sat}.f32  d, a, b, c;
    fma.rnd{.ftz}.f32x2      d, a, b, c;
    fma.rnd.f64              d, a, b, c;

    .rnd = { .rn, .rz, .rm, .rp };

    /// Multiplies two floats and adds a third, with one rounding.
    where {
        since ptx 1.4;
        since sm_13 if .rm | .rp;
        since ptx 2.0, sm_20 if .f32;
        since ptx 8.6, sm_100 if .f32x2;
        pure;
        run crate::isa::common::float::fused;
    }
}
