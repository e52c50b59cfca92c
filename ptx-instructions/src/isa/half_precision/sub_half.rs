//! `sub`, from section 9.7.4.2 of the manual.

crate::ptx_instruction! {
    sub{.rnd}{.ftz}{.sat}.f16   d, a, b;
    sub{.rnd}{.ftz}{.sat}.f16x2 d, a, b;

    sub{.rnd}.bf16   d, a, b;
    sub{.rnd}.bf16x2 d, a, b;

    .rnd = { .rn };

    where {
        family SubHalfForm;
        name SubRndFtzSatF16 if .f16;
        name SubRndFtzSatF16x2 if .f16x2;
        name SubRndBf16 if .bf16;
        name SubRndBf16x2 if .bf16x2;

        since ptx 4.2, sm_53;
        since ptx 7.8, sm_90 if .bf16 | .bf16x2;

        pure;
    }
}
