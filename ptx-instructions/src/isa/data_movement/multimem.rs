//! `multimem.ld_reduce`, `multimem.st` and `multimem.red`, from section 9.7.10.15 of the manual.

crate::ptx_instruction! {
    multimem.ld_reduce{.ldsem}{.scope}{.ss}.op.type      d, [a];  as MultimemLdReduce
    multimem.ld_reduce.weak{.ss}.op.type                 d, [a];  as MultimemLdReduceWeak

    multimem.st{.stsem}{.scope}{.ss}.type                [a], b;  as MultimemSt
    multimem.st.weak{.ss}.type                           [a], b;  as MultimemStWeak

    multimem.red{.redsem}{.scope}{.ss}.op.type           [a], b;  as MultimemRed

    .ss =       { .global }
    .ldsem =    { .relaxed, .acquire }
    .stsem =    { .relaxed, .release }
    .redsem =   { .relaxed, .release }
    .scope =    { .cta, .cluster, .gpu, .sys }
    .op  =      { .min, .max, .add, .and, .or, .xor }
    .type =     { .b32, .b64,  .u32, .u64, .s32, .s64 }

    multimem.ld_reduce{.ldsem}{.scope}{.ss}.op{.acc_prec}{.vec}.type    d, [a];  as MultimemLdReduceFloat
    multimem.ld_reduce.weak{.ss}.op{.acc_prec}{.vec}.type               d, [a];  as MultimemLdReduceWeakFloat

    multimem.st{.stsem}{.scope}{.ss}{.vec}.type                         [a], b;  as MultimemStFloat
    multimem.st.weak{.ss}{.vec}.type                                    [a], b;  as MultimemStWeakFloat

    multimem.red{.redsem}{.scope}{.ss}.redop{.vec}.redtype              [a], b;  as MultimemRedFloat

    .ss =       { .global }
    .ldsem =    { .relaxed, .acquire }
    .stsem =    { .relaxed, .release }
    .redsem =   { .relaxed, .release }
    .scope =    { .cta, .cluster, .gpu, .sys }
    .op  =      { .min, .max, .add }
    .redop  =   { .add }
    .acc_prec = { .acc::f32, .acc::f16 }
    .vec =      { .v2, .v4, .v8 }
    .type=      { .f16, .f16x2, .bf16, .bf16x2, .f32, .f64, .e5m2, .e5m2x2, .e5m2x4, .e4m3, .e4m3x2, .e4m3x4 }
    .redtype =  { .f16, .f16x2, .bf16, .bf16x2, .f32, .f64 }

    /// Loads with a reduction from, stores to, or reduces into every GPU behind a multimem address.
    where {
        rename .ldsem, .stsem, .redsem as .sem;
        rename .redop as .op;
        rename .redtype as .type;
        opcode multimem.ld_reduce, multimem.st, multimem.red;

        since ptx 8.1, sm_90;
        since ptx 8.2 if .acc::f32;
        since ptx 8.6, sm_100f | sm_110f | sm_120a | sm_121a
            if .type in { .e5m2, .e5m2x2, .e5m2x4, .e4m3, .e4m3x2, .e4m3x4 };

        require .scope iff .sem;
        require .type is bits if .and | .or | .xor;
        forbid .add & .type in { .b32, .b64, .s64 };
        forbid .type in { .b32, .b64, .f32, .f64 } | .acc_prec if .min | .max;
        require .type in { .f16, .f16x2, .bf16, .bf16x2 } if .acc::f32;
        require .type in { .e5m2, .e5m2x2, .e5m2x4, .e4m3, .e4m3x2, .e4m3x4 } if .acc::f16;
        forbid .vec & .f64;
        forbid .vec * bits(.type) < 32 | .vec * bits(.type) > 128
            "`multimem` accesses 32, 64 or 128 bits in all";

        a: .u64 if .red;
        a: not element if !.red;
        d, b: .vec of .type;
        d, b: .vec of .b8 if .e5m2 | .e4m3;
        d, b: .vec of .b16 if .e5m2x2 | .e4m3x2;
        d, b: .vec of .b32 if .e5m2x4 | .e4m3x4;
        d, b: or braces if .type is float;
        d, b: not punned if .f16 | .f16x2;
        d: or sink if .vec;
        b: or offset;
        load a if .ld_reduce;
        store a if .st;
        modify a if .red;
        implies .relaxed, .sys if .red;

        // Beyond the manual: the minimum and maximum of half-precision vectors.
        also .op = { .min, .max } if MultimemRedFloat;
        require .vec if MultimemRedFloat & (.min | .max);
        // `ptxas` takes a predicate for four 8-bit floats.
        d: or .pred if .e5m2x4 | .e4m3x4;
    }
}
