//! `sqrt`, from section 9.7.3.15 of the manual.

crate::ptx_instruction! {
    sqrt.approx{.ftz}.f32  d, a;
    sqrt.rnd{.ftz}.f32     d, a;
    sqrt.rnd.f64           d, a;

    .rnd = { .rn, .rz, .rm, .rp };

    where {
        family SqrtForm;
    }
}
