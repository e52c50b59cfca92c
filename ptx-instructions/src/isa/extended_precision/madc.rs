//! `madc`, from section 9.7.2.6 of the manual.

crate::ptx_instruction! {
    madc{.hi,.lo}{.cc}.type  d, a, b, c;

    .type = { .u32, .s32, .u64, .s64 };

    // Beyond the manual: saturation.
    madc.hi.sat.s32  d, a, b, c;

    where {
        family MadcForm;
        name MadcModeCcType if .type;
        name MadcHiSatS32 if .sat;
        rename .lo as .mode;
        opcode madc.mode, madc.hi;

        // Beyond the manual: 16-bit types.
        also .type = { .u16, .s16 } if .type;

        since ptx 3.0, sm_20;
        since ptx 4.3 if .cc & (.u64 | .s64);

        require .mode "`madc` needs `.hi` or `.lo`" if .type;
        forbid .cc & (.u16 | .s16);

        pure;
        carry read;
    }
}
