//! `set`, from section 9.7.7.1 of the manual.

crate::ptx_instruction! {
    set.CmpOp{.ftz}.dtype.stype         d, a, b;
    set.CmpOp.BoolOp{.ftz}.dtype.stype  d, a, b, {!}c;  as SetBoolOpDtypeStype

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

    /// Compares two numbers, and gives the outcome as a number.
    where {
        since ptx 1.4 if .ftz;
        since ptx 9.4, sm_107f if .type;

        require .eq | .ne "bit-size types have no order: compare them with `.eq` or `.ne`"
            if .stype is bits;
        require .stype is unsigned | .type is unsigned
            "`.lo`, `.ls`, `.hi` and `.hs` compare only unsigned integers" if .lo | .ls | .hi | .hs;
        require .stype is float "a comparison that handles NaN needs floating-point operands"
            if .equ | .neu | .ltu | .leu | .gtu | .geu | .num | .nan;
        require .stype = .f32 if .ftz;

        a, b: .stype if .stype;

        pure;
        run crate::isa::common::compare::set_value;
    }
}
