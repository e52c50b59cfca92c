//! `set`, from section 9.7.8.1 of the manual.

crate::ptx_instruction! {
    set.CmpOp{.ftz}.f16.stype            d, a, b;
    set.CmpOp.BoolOp{.ftz}.f16.stype     d, a, b, {!}c;  as SetBoolOpF16Stype

    set.CmpOp.bf16.stype                 d, a, b;
    set.CmpOp.BoolOp.bf16.stype          d, a, b, {!}c;  as SetBoolOpBf16Stype

    set.CmpOp{.ftz}.dtype.f16            d, a, b;
    set.CmpOp.BoolOp{.ftz}.dtype.f16     d, a, b, {!}c;  as SetBoolOpDtypeF16
    .dtype  = { .u16, .s16, .u32, .s32}

    set.CmpOp.dtype.bf16                 d, a, b;
    set.CmpOp.BoolOp.dtype.bf16          d, a, b, {!}c;  as SetBoolOpDtypeBf16
    .dtype  = { .u16, .s16, .u32, .s32}

    set.CmpOp{.ftz}.dtype.f16x2          d, a, b;
    set.CmpOp.BoolOp{.ftz}.dtype.f16x2   d, a, b, {!}c;  as SetBoolOpDtypeF16x2
    .dtype  = { .f16x2, .u32, .s32}

    set.CmpOp.dtype.bf16x2               d, a, b;
    set.CmpOp.BoolOp.dtype.bf16x2        d, a, b, {!}c;  as SetBoolOpDtypeBf16x2
    .dtype  = { .bf16x2, .u32, .s32}

    .CmpOp  = { eq, ne, lt, le, gt, ge,
                equ, neu, ltu, leu, gtu, geu, num, nan };
    .BoolOp = { and, or, xor };
    .stype  = { .b16, .b32, .b64,
                .u16, .u32, .u64,
                .s16, .s32, .s64,
                .f16, .f32, .f64};

    /// Compares two numbers where a source or the result has half precision, and gives a number.
    where {
        since ptx 4.2, sm_53;
        since ptx 6.5 if .dtype in { .u16, .s16, .u32, .s32 };
        since ptx 7.8, sm_90 if .bf16 | .bf16x2;

        require .eq | .ne "bit-size types have no order: compare them with `.eq` or `.ne`"
            if .stype is bits;
        require .stype is unsigned "`.lo`, `.ls`, `.hi` and `.hs` compare only unsigned integers"
            if .lo | .ls | .hi | .hs;
        require type[1] is float "a comparison that handles NaN needs floating-point operands"
            if .equ | .neu | .ltu | .leu | .gtu | .geu | .num | .nan;
        require .stype in { .f16, .f32 } if .ftz & .stype;

        a, b: type[1];
        c: not constant if .bf16 | .bf16x2;

        pure;
        run crate::isa::common::compare::set_value;

        // Beyond the manual: the unsigned comparisons, and `.bf16` from `.bf16`.
        also .CmpOp = { .lo, .ls, .hi, .hs } if .stype;
        also .stype = { .bf16 } if .bf16 & .stype;
    }
}
