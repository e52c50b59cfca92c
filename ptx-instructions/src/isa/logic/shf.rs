//! `shf`, from section 9.7.9.7 of the manual.

crate::ptx_instruction! {
    shf.l.mode.b32  d, a, b, c;
    shf.r.mode.b32  d, a, b, c;

    .mode = { .clamp, .wrap };

    where {
        family ShfForm;
        name ShfLModeB32 if .l;
        name ShfRModeB32 if .r;
        opcode shf.l, shf.r;

        since ptx 3.1, sm_32;

        c: .u32 not .f16x2;

        pure;
    }
}
