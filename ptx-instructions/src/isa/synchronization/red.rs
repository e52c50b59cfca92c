//! `red`, from section 9.7.15.6 of the manual.

crate::ptx_instruction! {
    red{.sem}{.scope}{.space}.op{.level::cache_hint}.type          [a], b{, cache_policy};  as Red

    red{.sem}{.scope}{.space}.add.noftz{.level::cache_hint}.type1   [a], b{, cache_policy};  as RedAddNoftz

    .space =              { .global, .shared{::cta, ::cluster} };
    .sem =                { .relaxed, .release };
    .scope =              { .cta, .cluster, .gpu, .sys };

    .op =                 { .and, .or, .xor,
                            .add, .inc, .dec,
                            .min, .max };
    .level::cache_hint =  { .L2::cache_hint };
    .type =               { .b32, .b64, .u32, .u64, .s32, .s64, .f32, .f64 };
    .type1 =              { .f16, .f16x2, .bf16, .bf16x2, .f32 };

    red{.sem}{.scope}{.global}.add{.noftz}{.level::cache_hint}.vec_32_bit.f32 [a], b{, cache_policy};  as RedVecF32
    red{.sem}{.scope}{.global}.op.noftz{.level::cache_hint}. vec_16_bit.half_word_type [a], b{, cache_policy};  as RedVecHalf
    red{.sem}{.scope}{.global}.op.noftz{.level::cache_hint}.vec_32_bit.packed_type [a], b {, cache_policy};  as RedVecPacked

    .sem =                { .relaxed, .release };
    .scope =              { .cta, .cluster, .gpu, .sys };
    .op =                 { .add, .min, .max };
    .half_word_type =     { .f16, .bf16 };
    .packed_type =        { .f16x2,.bf16x2 };
    .vec_16_bit =         { .v2, .v4, .v8 }
    .vec_32_bit =         { .v2, .v4 };
    .level::cache_hint =  { .L2::cache_hint }

    /// Changes a value in memory atomically, and gives no result.
    where {
        rename .type1, .half_word_type, .packed_type as .type;
        rename .vec_16_bit, .vec_32_bit as .vec;
        like atom;
        since ptx 1.2;
        run crate::isa::common::atomic::atomic;
    }
}
