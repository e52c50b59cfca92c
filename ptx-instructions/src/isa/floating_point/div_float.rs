//! `div`, from section 9.7.3.8 of the manual.

crate::ptx_instruction! {
    div.approx{.ftz}.f32  d, a, b;
    div.full{.ftz}.f32    d, a, b;
    div.rnd{.ftz}.f32     d, a, b;
    div.rnd.f64           d, a, b;

    .rnd = { .rn, .rz, .rm, .rp };

    where {
        family DivFloatForm;
    }
}
