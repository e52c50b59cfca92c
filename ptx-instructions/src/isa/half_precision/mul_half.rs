//! `mul`, from section 9.7.4.3 of the manual.

crate::ptx_instruction! {
    mul{.rnd}{.ftz}{.sat}.f16   d, a, b;
    mul{.rnd}{.ftz}{.sat}.f16x2 d, a, b;

    mul{.rnd}.bf16   d, a, b;
    mul{.rnd}.bf16x2 d, a, b;

    .rnd = { .rn };

    where {
        /// Multiplies half-precision floats, alone or in pairs.
        family MulHalfForm;
        deny warnings;
        name MulRndFtzSatF16 for mul.f16;
        name MulRndFtzSatF16x2 for mul.f16x2;
        name MulRndBf16 for mul.bf16;
        name MulRndBf16x2 for mul.bf16x2;

        since ptx 4.2, sm_53;
        since ptx 7.8, sm_90 if .bf16 | .bf16x2;

        pure;
    }
}
