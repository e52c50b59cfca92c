//! `set`, from section 9.7.7.1 of the manual.

crate::ptx_instruction! {
    set.CmpOp{.ftz}.dtype.stype         d, a, b;
    set.CmpOp.BoolOp{.ftz}.dtype.stype  d, a, b, {!}c;

    .CmpOp  = { eq, ne, lt, le, gt, ge, lo, ls, hi, hs,
                equ, neu, ltu, leu, gtu, geu, num, nan };
    .BoolOp = { and, or, xor };
    .dtype  = { .u32, .s32, .f32 };
    .stype  = { .b16, .b32, .b64,
                .u16, .u32, .u64,
                .s16, .s32, .s64,
                      .f32, .f64 };

    set.CmpOp.type                      d, a, b;

    .CmpOp = { eq, ne, lt, le, gt, ge, lo, ls, hi, hs};
    .type  = { .u8x4, .s8x4, .u16x2, .s16x2 };

    where {
        family SetForm;
    }
}
