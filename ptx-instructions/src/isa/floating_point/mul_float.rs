//! `mul`, from section 9.7.3.5 of the manual.

crate::ptx_instruction! {
    mul{.rnd}{.ftz}{.sat}.f32  d, a, b;
    mul{.rnd}{.ftz}.f32x2      d, a, b;
    mul{.rnd}.f64              d, a, b;

    .rnd = { .rn, .rz, .rm, .rp };

    /// Multiplies two floats.
    where {
        like add_float;
        run crate::isa::common::float::product;
    }
}
