//! `cos`, from section 9.7.3.19 of the manual.

crate::ptx_instruction! {
    cos.approx{.ftz}.f32  d, a;

    where {
        family CosForm;
    }
}
