//! `sub`, from section 9.7.1.2 of the manual.

crate::ptx_instruction! {
    sub.type1        d, a, b;
    sub{.sat}.type2  d, a, b;

    .type1 = { .u16, .u32, .u64,
               .s16, .s64 };

    .type2 = { .s32, .u8x4, .s8x4 };

    where {
        family SubIntForm;
        name Sub if .type1;
        name SubSat if .type2;

        since ptx 9.2, sm_107f | sm_120f if .u8x4 | .s8x4;

        pure;
    }
}
