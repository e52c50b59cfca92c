//! `ex2`, from section 9.7.3.21 of the manual.

crate::ptx_instruction! {
    ex2.approx{.ftz}.f32  d, a;

    where {
        family Ex2FloatForm;
    }
}
