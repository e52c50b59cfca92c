//! `neg`, from section 9.7.4.5 of the manual.

crate::ptx_instruction! {
    neg{.ftz}.f16    d, a;
    neg{.ftz}.f16x2  d, a;
    neg.bf16         d, a;
    neg.bf16x2       d, a;

    where {
        family NegHalfForm;
    }
}
