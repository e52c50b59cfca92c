//! `setp`, from section 9.7.7.2 of the manual.

crate::ptx_instruction! {
    setp.CmpOp{.ftz}.type         p[|q], a, b;
    setp.CmpOp.BoolOp{.ftz}.type  p[|q], a, b, {!}c;

    .CmpOp  = { eq, ne, lt, le, gt, ge, lo, ls, hi, hs,
                equ, neu, ltu, leu, gtu, geu, num, nan };
    .BoolOp = { and, or, xor };
    .type   = { .b16, .b32, .b64,
                .u16, .u32, .u64,
                .s16, .s32, .s64,
                      .f32, .f64 };

    where {
        family SetpForm;
    }
}
