//! `addc`, from section 9.7.2.2 of the manual.

crate::ptx_instruction! {
    addc{.cc}.type  d, a, b;

    .type = { .u32, .s32, .u64, .s64 };

    // Beyond the manual: saturation.
    addc.sat.s32  d, a, b;

    /// Adds two integers and the carry flag.
    where {
        since ptx 1.2;
        since ptx 4.3, sm_20 if .cc & (.u64 | .s64);

        forbid .cc & (.u16 | .s16);

        pure;
        carry read;
        run crate::isa::common::carry::add;

        // Beyond the manual: 16-bit types.
        tolerate .type = { .u16, .s16 } if .type;
    }
}
