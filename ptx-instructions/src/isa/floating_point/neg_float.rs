//! `neg`, from section 9.7.3.10 of the manual.

crate::ptx_instruction! {
    neg{.ftz}.f32  d, a;
    neg.f64        d, a;

    where {
        family NegFloatForm;
        name NegFtzF32 if .f32;
        name NegF64 if .f64;

        since ptx 1.4 if .ftz;

        pure;
    }
}
