//! `vset`, from section 9.7.20.1.4 of the manual.

crate::ptx_instruction! {
    vset.atype.btype.cmp       d, a{.asel}, b{.bsel};
    vset.atype.btype.cmp.op2   d, a{.asel}, b{.bsel}, c;

    vset.atype.btype.cmp  d.dsel, a{.asel}, b{.bsel}, c;

    .atype = .btype = { .u32, .s32 };
    .cmp   = { .eq, .ne, .lt, .le, .gt, .ge };
    .dsel  = .asel  = .bsel  = { .b0, .b1, .b2, .b3, .h0, .h1 };
    .op2   = { .add, .min, .max };

    where {
        /// Compares one byte, half or word of each source.
        family VsetForm;
        deny warnings;
        // Beyond the manual: `c` without a selector on `d`.
        if VsetMerge { expand d = d{.dsel}; }

        name Vset for vset.atype.btype.cmp d, a, b;
        name VsetOp2 for vset.atype.btype.cmp.op2;
        name VsetMerge for vset.atype.btype.cmp d.dsel, a, b, c;

        since ptx 2.0, sm_20;

        d, a, b: .u32 not offset not component;
        c: .u32 not component;
        d, c: not .f16x2;

        pure;
    }
}
