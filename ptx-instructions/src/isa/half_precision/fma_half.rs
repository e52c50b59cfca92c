//! `fma`, from section 9.7.4.4 of the manual.

crate::ptx_instruction! {
    fma.rnd{.ftz}{.sat}.f16     d, a, b, c;
    fma.rnd{.ftz}{.sat}.f16x2   d, a, b, c;
    fma.rnd{.ftz}.relu.f16      d, a, b, c;
    fma.rnd{.ftz}.relu.f16x2    d, a, b, c;
    fma.rnd{.relu}.bf16         d, a, b, c;
    fma.rnd{.relu}.bf16x2       d, a, b, c;
    fma.rnd.oob.{relu}.type     d, a, b, c;

    .rnd = { .rn };

    // Beyond the manual: the types of `.oob`, and `.oob` with saturation.
    .type = { .f16, .f16x2, .bf16, .bf16x2 };

    fma.rnd.oob.sat.type        d, a, b, c;

    .type = { .f16, .f16x2 };

    where {
        /// Multiplies and adds half-precision floats with one rounding, alone or in pairs.
        family FmaHalfForm;
        deny warnings;
        name FmaRndOobReluType for fma.rnd.oob.{relu}.type;
        name FmaRndOobSatType for fma.rnd.oob.sat.type;
        name FmaRndFtzSatF16 for fma.rnd.f16;
        name FmaRndFtzSatF16x2 for fma.rnd.f16x2;
        name FmaRndFtzReluF16 for fma.rnd.relu.f16;
        name FmaRndFtzReluF16x2 for fma.rnd.relu.f16x2;
        name FmaRndReluBf16 for fma.rnd.bf16;
        name FmaRndReluBf16x2 for fma.rnd.bf16x2;

        // Beyond the manual: every rounding for the `.bf16` types.
        also .rnd = { .rz, .rm, .rp } if .bf16 | .bf16x2;

        since ptx 4.2, sm_53;
        since ptx 7.0, sm_80 if .relu | .bf16 | .bf16x2;
        since ptx 8.1, sm_90 if .oob;

        require .rn if .f16 | .f16x2;

        pure;
    }
}
