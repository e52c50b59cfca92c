//! `add`, from section 9.7.3.3 of the manual.

crate::ptx_instruction! {
    add{.rnd}{.ftz}{.sat}.f32  d, a, b;
    add{.rnd}{.ftz}.f32x2      d, a, b;
    add{.rnd}.f64              d, a, b;

    .rnd = { .rn, .rz, .rm, .rp };

    where {
        family AddFloatForm;
    }
}
