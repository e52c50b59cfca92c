//! `sin`, from section 9.7.3.18 of the manual.

crate::ptx_instruction! {
    sin.approx{.ftz}.f32  d, a;

    where {
        family SinForm;
    }
}
