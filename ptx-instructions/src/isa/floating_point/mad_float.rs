//! `mad`, from section 9.7.3.7 of the manual.

crate::ptx_instruction! {
    mad{.ftz}{.sat}.f32      d, a, b, c;
    mad.rnd{.ftz}{.sat}.f32  d, a, b, c;
    mad.rnd.f64              d, a, b, c;

    .rnd = { .rn, .rz, .rm, .rp };

    where {
        family MadFloatForm;
    }
}
