//! `abs`, from section 9.7.4.6 of the manual.

crate::ptx_instruction! {
    abs{.ftz}.f16    d, a;
    abs{.ftz}.f16x2  d, a;
    abs.bf16         d, a;
    abs.bf16x2       d, a;

    where {
        family AbsHalfForm;
        name AbsFtzF16 if .f16;
        name AbsFtzF16x2 if .f16x2;
        name AbsBf16 if .bf16;
        name AbsBf16x2 if .bf16x2;

        since ptx 6.5, sm_53;
        since ptx 7.0, sm_80 if .bf16 | .bf16x2;

        pure;
    }
}
