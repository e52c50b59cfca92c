//! `dp2a`, from section 9.7.1.25 of the manual.

crate::ptx_instruction! {
    dp2a.mode.atype.btype  d, a, b, c;

    .atype = .btype = { .u32, .s32 };
    .mode = { .lo, .hi };

    where {
        family Dp2aForm;
        name Dp2aModeAtypeBtype;
        opcode dp2a.mode;

        since ptx 5.0, sm_61;

        d, c: .u32 not .f16x2;

        pure;
    }
}
