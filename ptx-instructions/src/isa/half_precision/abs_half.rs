//! `abs`, from section 9.7.4.6 of the manual.

crate::ptx_instruction! {
    abs{.ftz}.f16    d, a;
    abs{.ftz}.f16x2  d, a;
    abs.bf16         d, a;
    abs.bf16x2       d, a;

    where {
        family AbsHalfForm;
    }
}
