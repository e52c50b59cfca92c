//! `madc`, from section 9.7.2.6 of the manual.

crate::ptx_instruction! {
    madc{.hi,.lo}{.cc}.type  d, a, b, c;  as MadcModeCcType

    .type = { .u32, .s32, .u64, .s64 };

    // Beyond the manual: saturation.
    madc.hi.sat.s32  d, a, b, c;

    /// Adds half of a product, an integer and the carry flag.
    where {
        rename .lo as .mode;
        opcode madc.mode, madc.hi;

        since ptx 3.0, sm_20;
        since ptx 4.3 if .cc & (.u64 | .s64);

        require .mode "`madc` needs `.hi` or `.lo`" if .type;
        forbid .cc & (.u16 | .s16);

        pure;
        carry read;
        run crate::isa::common::carry::multiply_add;

        // Beyond the manual: 16-bit types.
        tolerate .type = { .u16, .s16 } if .type;
    }
}
