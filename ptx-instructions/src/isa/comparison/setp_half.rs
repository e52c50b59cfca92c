//! `setp`, from section 9.7.8.2 of the manual.

crate::ptx_instruction! {
    setp.CmpOp{.ftz}.f16           p, a, b;
    setp.CmpOp.BoolOp{.ftz}.f16    p, a, b, {!}c;

    setp.CmpOp{.ftz}.f16x2         p|q, a, b;
    setp.CmpOp.BoolOp{.ftz}.f16x2  p|q, a, b, {!}c;

    setp.CmpOp.bf16                p, a, b;
    setp.CmpOp.BoolOp.bf16         p, a, b, {!}c;

    setp.CmpOp.bf16x2              p|q, a, b;
    setp.CmpOp.BoolOp.bf16x2       p|q, a, b, {!}c;

    .CmpOp  = { eq, ne, lt, le, gt, ge,
                equ, neu, ltu, leu, gtu, geu, num, nan };
    .BoolOp = { and, or, xor };

    where {
        family SetpHalfForm;
    }
}
