//! `neg`, from section 9.7.3.10 of the manual.

crate::ptx_instruction! {
    neg{.ftz}.f32  d, a;
    neg.f64        d, a;

    where {
        /// Flips the sign of a float.
        family NegFloatForm;
        deny warnings;
        name NegFtzF32 for neg.f32;
        name NegF64 for neg.f64;

        since ptx 1.4 if .ftz;

        pure;
    }
}
