//! `neg`, from section 9.7.3.10 of the manual.

crate::ptx_instruction! {
    neg{.ftz}.f32  d, a;
    neg.f64        d, a;

    where {
        family NegFloatForm;
    }
}
