//! `atom`, from section 9.7.15.5 of the manual.

crate::ptx_instruction! {
    atom{.sem}{.scope}{.space}.op{.level::cache_hint}.type d, [a], b{, cache_policy};  as Atom

    atom{.sem}{.scope}{.space}.cas.type1 d, [a], b, c;  as AtomCas

    atom{.sem}{.scope}{.space}.exch{.level::cache_hint}.type2 d, [a], b {, cache_policy};  as AtomExch

    atom{.sem}{.scope}{.space}.add.noftz{.level::cache_hint}.type3   d, [a], b{, cache_policy};  as AtomAddNoftz

    .space =              { .global, .shared{::cta, ::cluster} };
    .sem =                { .relaxed, .acquire, .release, .acq_rel };
    .scope =              { .cta, .cluster, .gpu, .sys };

    .op =                 { .and, .or, .xor,
                            .add, .inc, .dec,
                            .min, .max };
    .level::cache_hint =  { .L2::cache_hint };
    .type =               { .b32, .b64, .u32, .u64, .s32, .s64, .f32, .f64 };
    .type1 =              { .b16, .b32, .b64, .b128 };
    .type2 =              { .b32, .b64, .b128 };
    .type3 =              { .f16, .f16x2, .bf16, .bf16x2, .f32 };

    atom{.sem}{.scope}{.global}.add{.noftz}{.level::cache_hint}.vec_32_bit.f32                  d, [a], b{, cache_policy};  as AtomVecF32
    atom{.sem}{.scope}{.global}.op.noftz{.level::cache_hint}.vec_16_bit.half_word_type  d, [a], b{, cache_policy};  as AtomVecHalf
    atom{.sem}{.scope}{.global}.op.noftz{.level::cache_hint}.vec_32_bit.packed_type     d, [a], b{, cache_policy};  as AtomVecPacked

    .sem =               { .relaxed, .acquire, .release, .acq_rel };
    .scope =             { .cta, .cluster, .gpu, .sys };
    .op =                { .add, .min, .max };
    .half_word_type =    { .f16, .bf16 };
    .packed_type =       { .f16x2, .bf16x2 };
    .vec_16_bit =        { .v2, .v4, .v8 }
    .vec_32_bit =        { .v2, .v4 };
    .level::cache_hint = { .L2::cache_hint }

    // Beyond the manual: `ptxas` ignores a further register, as if these were `.cas`.
    atom{.sem}{.scope}{.space}.op.type d, [a], b, ignored;  as AtomIgnoredOperand

    .op   = { .and, .or, .xor, .exch };
    .type = { .b32, .b64, .b128 };

    /// Changes a value in memory atomically, and gives the old one.
    where {
        strict;
        rename .type1, .type2, .type3, .half_word_type, .packed_type as .type;
        rename .vec_16_bit, .vec_32_bit as .vec;
        match .level::cache_hint if cache_policy;

        since sm_11;
        since sm_12 if .shared;
        since ptx 2.0, sm_20 if !space[0] | .f32;
        if bits(type[0]) = 64 {
            since ptx 1.2, sm_12;
            since ptx 2.0, sm_20 if .shared | .shared::cta;
            since ptx 3.1, sm_32 if .and | .or | .xor | .min | .max;
        }
        since ptx 5.0, sm_60 if .f64 | .scope;
        since ptx 6.0, sm_70 if .sem;
        since ptx 6.2, sm_60 if .f16x2;
        since ptx 6.3, sm_70 if .f16 | .b16;
        since ptx 7.4, sm_80 if .level::cache_hint;
        since ptx 7.8, sm_12 if .shared::cta;
        since ptx 7.8, sm_90 if .bf16 | .bf16x2 | .cluster | .shared::cluster;
        since ptx 8.1, sm_90 if .vec;
        since ptx 8.3, sm_90 if .b128;
        since ptx 8.4 if .b128 & .sys;
        since ptx 9.4, sm_90 if .noftz & .f32;

        require .type in { .b32, .b64 } if .and | .or | .xor;
        require .type = .u32 if .inc | .dec;
        require type[0] in { .u32, .u64, .s32, .f32, .f64 } if .add & !.noftz;
        require .type is integer if (.min | .max) & !.noftz;
        require cache_policy if .level::cache_hint;
        forbid (.level::cache_hint | .unified) & .space & !.global;
        forbid a is variable & !(a is unified) "the variable lacks `.attribute(.unified(…))`"
            if .unified;

        d: .vec of type[0] or sink;
        d: type[0] or sink if .vec & d is sink;
        b, c: .vec of type[0];
        d, b: not punned if .f16 | .f16x2;
        cache_policy: .u64 not function;
        modify a;
        implies .relaxed, .gpu;
        implies .ftz if .global & .add & .f32 & !.noftz;
        run crate::isa::common::atomic::atomic;

        // Beyond the manual: `.unified`, as on `ld`.
        expand a = [a]{.unified};
        // `ptxas` overlooks a last operand, unless it is as wide as a cache policy.
        tolerate AtomIgnoredOperand;
        ignored: .type not integer;
        ignored: or function;
        forbid bits(ignored) = 64 & !(ignored is .f64) "a cache policy needs `.L2::cache_hint`";
    }
}
