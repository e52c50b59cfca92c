//! `tcgen05.mma.sp`, from section 9.7.18.10.10.2 of the manual.

crate::ptx_instruction! {
    tcgen05.mma.sp.cta_group.kind  [d-tmem],  a-desc,  b-desc, [sp-meta-tmem] ,  idesc,
                                   { disable-output-lane }, enable-input-d{, scale-input-d};

    tcgen05.mma.sp.cta_group.kind  [d-tmem], [a-tmem], b-desc, [sp-meta-tmem] , idesc,
                                   { disable-output-lane }, enable-input-d{, scale-input-d};

    .kind       = { .kind::f16, .kind::tf32, .kind::f8f6f4 }
    .cta_group  = { .cta_group::1,  .cta_group::2 }

    ----------------------------------------------------------------------------------

    tcgen05.mma.sp.cta_group.kind.block_scale{.scale_vectorsize}
                                             [d-tmem],  a-desc,  b-desc , [sp-meta-tmem] , idesc,
                                             [scale-A-tmem], [scale-B-tmem], enable-input-d;

    tcgen05.mma.sp.cta_group.kind.block_scale{.scale_vectorsize}
                                             [d-tmem], [a-tmem], b-desc , [sp-meta-tmem] , idesc,
                                             [scale-A-tmem], [scale-B-tmem], enable-input-d;

    .scale_vectorsize = { .scale_vec::1X, .scale_vec::2X, .scale_vec::4X, .block16, .block32 }
    .cta_group      = { .cta_group::1,  .cta_group::2 }
    .kind = { .kind::mxf8f6f4, .kind::mxf4, .kind::mxf4nvf4 }

    ----------------------------------------------------------------------------------

    tcgen05.mma.sp.cta_group.kind.collector_a_usage{.collector_b_usage}           [d-tmem],  a-desc,  b-desc,
                                                            [sp-meta-tmem] ,  idesc,
                                                            { disable-output-lane }, enable-input-d
                                                            {, scale-input-d};  as Tcgen05MmaSp

    tcgen05.mma.sp.cta_group.kind.ashift{.collector_a_usage}{.collector_b_usage}  [d-tmem], [a-tmem], b-desc,
                                                            [sp-meta-tmem] , idesc,
                                                            { disable-output-lane }, enable-input-d
                                                            {, scale-input-d};  as Tcgen05MmaSpTmem

    tcgen05.mma.sp.cta_group.kind{.ashift}.collector_a_usage{.collector_b_usage}  [d-tmem], [a-tmem], b-desc,
                                                            [sp-meta-tmem] , idesc,
                                                            { disable-output-lane }, enable-input-d
                                                            {, scale-input-d};

    .kind            = { .kind::f16, .kind::tf32, .kind::f8f6f4 }
    .collector_a_usage = { .collector::buffer_a::op }
    .collector_b_usage = { .collector::buffer_b::op }
    ::buffer_a         = { ::a }
    ::buffer_b         = { ::b }
    ::op             = { ::fill, ::use, ::lastuse, ::discard* }

    ----------------------------------------------------------------------------------

    tcgen05.mma.sp.cta_group.kind.block_scale{.scale_vectorsize}.collector_a_usage{.collector_b_usage}
                                             [d-tmem],  a-desc,  b-desc , [sp-meta-tmem] , idesc,
                                             [scale-A-tmem], [scale-B-tmem], enable-input-d;  as Tcgen05MmaSpBlockScale

    tcgen05.mma.sp.cta_group.kind.block_scale{.scale_vectorsize}.collector_a_usage{.collector_b_usage}
                                             [d-tmem], [a-tmem], b-desc , [sp-meta-tmem] , idesc,
                                             [scale-A-tmem], [scale-B-tmem], enable-input-d;  as Tcgen05MmaSpBlockScaleTmem

    .kind = { .kind::mxf8f6f4, .kind::mxf4, .kind::mxf4nvf4 }
    .scale_vectorsize = { .scale_vec::1X, .scale_vec::2X, .scale_vec::4X, .block16, .block32 }
    .collector_a_usage = { .collector::buffer_a::op }
    .collector_b_usage = { .collector::buffer_b::op }
    ::buffer_a         = { ::a }
    ::buffer_b         = { ::b }
    ::op             = { ::fill, ::use, ::lastuse, ::discard* }

    ----------------------------------------------------------------------------------

    tcgen05.mma.sp.cta_group.kind [d-tmem],  a-desc,  b-desc, [sp-meta-tmem] , idesc,
                                  { disable-output-lane }, enable-input-d;

    tcgen05.mma.sp.cta_group.kind [d-tmem], [a-tmem], b-desc, [sp-meta-tmem] , idesc,
                                  { disable-output-lane }, enable-input-d;

    tcgen05.mma.sp.cta_group.kind::ti16.collector_b_usage
                             [d-tmem],  a-desc,  b-desc, [sp-meta-tmem], idesc,
                             { disable-output-lane }, enable-input-d;

    tcgen05.mma.sp.cta_group.kind::ti16.collector_b_usage
                             [d-tmem], [a-tmem], b-desc, [sp-meta-tmem], idesc,
                             { disable-output-lane }, enable-input-d;

    .cta_group      = { .cta_group::1,  .cta_group::2 }
    .kind = { .kind::i8, .kind::ti16 }
    .collector_b_usage = { .collector::buffer::op }
    ::buffer         = { ::b }
    ::op             = { ::fill, ::use, ::lastuse, ::discard* }

    ----------------------------------------------------------------------------------

    tcgen05.mma.sp.cta_group.kind.collector_a_usage          [d-tmem],  a-desc,  b-desc,
                                                             [sp-meta-tmem] , idesc,
                                                             { disable-output-lane }, enable-input-d;

    tcgen05.mma.sp.cta_group.kind.ashift{.collector_a_usage} [d-tmem], [a-tmem], b-desc,
                                                             [sp-meta-tmem], idesc,
                                                             { disable-output-lane }, enable-input-d;

    tcgen05.mma.sp.cta_group.kind{.ashift}.collector_a_usage [d-tmem], [a-tmem], b-desc,
                                                             [sp-meta-tmem], idesc,
                                                             { disable-output-lane }, enable-input-d;

    tcgen05.mma.sp.cta_group.kind::ti16.collector_a_usage.collector_b_usage
                                                             [d-tmem],  a-desc,  b-desc, [sp-meta-tmem], idesc,
                                                             { disable-output-lane }, enable-input-d;

    tcgen05.mma.sp.cta_group.kind::ti16.ashift{.collector_a_usage}.collector_b_usage
                                                             [d-tmem], [a-tmem], b-desc, [sp-meta-tmem], idesc,
                                                             { disable-output-lane }, enable-input-d;

    tcgen05.mma.sp.cta_group.kind::ti16{.ashift}.collector_a_usage.collector_b_usage
                                                             [d-tmem], [a-tmem], b-desc, [sp-meta-tmem], idesc,
                                                             { disable-output-lane }, enable-input-d;

    .cta_group = { .cta_group::1,   .cta_group::2 }
    .kind = { .kind::i8, .kind::ti16 }
    .collector_a_usage = { .collector::buffer_a::op }
    .collector_b_usage = { .collector::buffer_b::op }
    ::buffer_a         = { ::a }
    ::buffer_b         = { ::b }
    ::op             = { ::fill, ::use, ::lastuse, ::discard* }

    /// Starts a product with a sparse matrix that accumulates in tensor memory.
    where {
        // The other forms spell out which kinds and optional modifiers go together.
        merge all into Tcgen05MmaSpBlockScale for tcgen05.mma.sp.cta_group.kind.block_scale
            [d-tmem], a-desc, b-desc, [sp-meta-tmem], idesc,
            [scale-A-tmem], [scale-B-tmem], enable-input-d;
        merge all into Tcgen05MmaSpBlockScaleTmem for tcgen05.mma.sp.cta_group.kind.block_scale;
        merge all into Tcgen05MmaSp if a-desc;
        merge all into Tcgen05MmaSpTmem if a-tmem;
        opcode tcgen05.mma;
        like tcgen05_mma;

        since sm_100a | sm_103a | sm_107a | sm_110a if .kind::mxf4 | .kind::mxf4nvf4;
        sp-meta-tmem: .b32 not .u32 not .s32 not .f32 not .f16x2 not variable not special;
        load sp-meta-tmem in tensor bytes unknown;
        run crate::isa::common::tensor::product::multiply;

        // Beyond the manual: `scale-input-d` with these kinds, and `.collector::b` on its own.
        also .kind = { .kind::i8, .kind::ti16 } if .kind::f16;
        forbid scale-input-d & disable-output-lane & (.kind::i8 | .kind::ti16);
        optional .collector_a_usage, .ashift;
    }
}
