//! `lg2`, from section 9.7.3.20 of the manual.

crate::ptx_instruction! {
    lg2.approx{.ftz}.f32  d, a;

    where {
        family Lg2Form;
    }
}
