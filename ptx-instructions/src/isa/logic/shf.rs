//! `shf`, from section 9.7.9.7 of the manual.

crate::ptx_instruction! {
    shf.l.mode.b32  d, a, b, c;
    shf.r.mode.b32  d, a, b, c;

    .mode = { .clamp, .wrap };

    where {
        /// Shifts a 64-bit pair of registers, and keeps 32 bits of it.
        family ShfForm;
        deny warnings;
        strict;
        name ShfLModeB32 for shf.l.mode.b32;
        name ShfRModeB32 for shf.r.mode.b32;
        opcode shf.l, shf.r;

        since ptx 3.1, sm_32;

        c: .u32;

        pure;
    }
}
