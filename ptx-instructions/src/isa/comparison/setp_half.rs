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

    /// Compares half-precision numbers, and gives the outcome as predicates.
    where {
        since ptx 4.2, sm_53;
        since ptx 7.8, sm_90 if .bf16 | .bf16x2;

        p: .pred or sink;
        c: not constant if .bf16 | .bf16x2;

        pure;
        run crate::isa::common::compare::set_predicates;

        // Beyond the manual: a packed comparison with one result.
        optional q if .f16x2 | .bf16x2;
    }
}
