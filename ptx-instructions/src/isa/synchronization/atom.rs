//! `atom`, from section 9.7.15.5 of the manual.

crate::ptx_instruction! {
    atom{.sem}{.scope}{.space}.op{.level::cache_hint}.type d, [a], b{, cache_policy};

    atom{.sem}{.scope}{.space}.cas.type1 d, [a], b, c;

    atom{.sem}{.scope}{.space}.exch{.level::cache_hint}.type2 d, [a], b {, cache_policy};

    atom{.sem}{.scope}{.space}.add.noftz{.level::cache_hint}.type3   d, [a], b{, cache_policy};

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

    atom{.sem}{.scope}{.global}.add{.noftz}{.level::cache_hint}.vec_32_bit.f32                  d, [a], b{, cache_policy};
    atom{.sem}{.scope}{.global}.op.noftz{.level::cache_hint}.vec_16_bit.half_word_type  d, [a], b{, cache_policy};
    atom{.sem}{.scope}{.global}.op.noftz{.level::cache_hint}.vec_32_bit.packed_type     d, [a], b{, cache_policy};

    .sem =               { .relaxed, .acquire, .release, .acq_rel };
    .scope =             { .cta, .cluster, .gpu, .sys };
    .op =                { .add, .min, .max };
    .half_word_type =    { .f16, .bf16 };
    .packed_type =       { .f16x2, .bf16x2 };
    .vec_16_bit =        { .v2, .v4, .v8 }
    .vec_32_bit =        { .v2, .v4 };
    .level::cache_hint = { .L2::cache_hint }

    where {
        family AtomForm;
    }
}
