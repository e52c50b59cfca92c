//! `tcgen05.mma`, from section 9.7.18.10.10.1 of the manual.

crate::ptx_instruction! {
    tcgen05.mma.cta_group.kind   [d-tmem],  a-desc,  b-desc, idesc,
                                 { disable-output-lane }, enable-input-d {, scale-input-d};

    tcgen05.mma.cta_group.kind   [d-tmem], [a-tmem], b-desc, idesc,
                                 { disable-output-lane }, enable-input-d {, scale-input-d};

    .kind      = { .kind::f16, .kind::tf32, .kind::f8f6f4 }
    .cta_group = { .cta_group::1, .cta_group::2 }

    ----------------------------------------------------------------------------------

    tcgen05.mma.cta_group.kind.block_scale{.scale_vectorsize}
                                            [d-tmem],  a-desc,  b-desc, idesc,
                                            [scale-A-tmem], [scale-B-tmem], enable-input-d;

    tcgen05.mma.cta_group.kind.block_scale{.scale_vectorsize}
                                            [d-tmem], [a-tmem], b-desc, idesc,
                                            [scale-A-tmem], [scale-B-tmem], enable-input-d;

    .kind = { .kind::mxf8f6f4, .kind::mxf4, .kind::mxf4nvf4 }
    .cta_group      = { .cta_group::1,   .cta_group::2 }
    .scale_vectorsize = { .scale_vec::1X, .scale_vec::2X, .scale_vec::4X, .block16, .block32 }

    ----------------------------------------------------------------------------------

    tcgen05.mma.cta_group.kind.collector_a_usage{.collector_b_usage}
                                               [d-tmem],  a-desc,  b-desc, idesc,
                                               { disable-output-lane }, enable-input-d {, scale-input-d};  as Tcgen05Mma

    tcgen05.mma.cta_group.kind{.ashift}.collector_a_usage{.collector_b_usage}
                                               [d-tmem], [a-tmem], b-desc, idesc,
                                               { disable-output-lane }, enable-input-d {, scale-input-d};  as Tcgen05MmaTmem

    tcgen05.mma.cta_group.kind.ashift{.collector_a_usage}{.collector_b_usage}
                                               [d-tmem], [a-tmem], b-desc, idesc,
                                               { disable-output-lane }, enable-input-d {, scale-input-d};

    .kind      = { .kind::f16, .kind::tf32, .kind::f8f6f4 }
    .cta_group = { .cta_group::1,   .cta_group::2 }
    .collector_a_usage = { .collector::buffer_a::op }
    .collector_b_usage = { .collector::buffer_b::op }
    ::buffer_a         = { ::a }
    ::buffer_b         = { ::b }
    ::op             = { ::fill, ::use, ::lastuse, ::discard* }

    ----------------------------------------------------------------------------------

    tcgen05.mma.cta_group.kind.block_scale{.scale_vectorsize}.collector_a_usage{.collector_b_usage}
                                                [d-tmem],  a-desc,  b-desc, idesc,
                                                [scale-A-tmem], [scale-B-tmem], enable-input-d;  as Tcgen05MmaBlockScale

    tcgen05.mma.cta_group.kind.block_scale{.scale_vectorsize}.collector_a_usage{.collector_b_usage}
                                                [d-tmem], [a-tmem], b-desc, idesc,
                                                [scale-A-tmem], [scale-B-tmem], enable-input-d;  as Tcgen05MmaBlockScaleTmem

    .cta_group       = { .cta_group::1,   .cta_group::2 }
    .scale_vectorsize  = { .scale_vec::1X, .scale_vec::2X, .scale_vec::4X, .block16, .block32 }
    .kind            = { .kind::mxf8f6f4, .kind::mxf4, .kind::mxf4nvf4 }
    .collector_a_usage = { .collector::buffer_a::op }
    .collector_b_usage = { .collector::buffer_b::op }
    ::buffer_a         = { ::a }
    ::buffer_b         = { ::b }
    ::op             = { ::fill, ::use, ::lastuse, ::discard* }

    ----------------------------------------------------------------------------------

    tcgen05.mma.cta_group.kind  [d-tmem],  a-desc,  b-desc, idesc,
                                  { disable-output-lane }, enable-input-d;

    tcgen05.mma.cta_group.kind  [d-tmem], [a-tmem], b-desc, idesc,
                                  { disable-output-lane }, enable-input-d;

    tcgen05.mma.cta_group.kind::ti16.collector_b_usage
                                [d-tmem], a-desc, b-desc, idesc,
                                { disable-output-lane }, enable-input-d;

    tcgen05.mma.cta_group.kind::ti16.collector_b_usage
                                [d-tmem], [a-tmem], b-desc, idesc,
                                { disable-output-lane }, enable-input-d;

    .cta_group = { .cta_group::1,   .cta_group::2  }
    .kind = { .kind::i8, .kind::ti16 }
    .collector_b_usage = { .collector::buffer::op }
    ::buffer         = { ::b }
    ::op             = { ::fill, ::use, ::lastuse, ::discard* }

    ----------------------------------------------------------------------------------

    tcgen05.mma.cta_group.kind.collector_a_usage          [d-tmem],  a-desc,  b-desc, idesc,
                                                            { disable-output-lane }, enable-input-d;

    tcgen05.mma.cta_group.kind.ashift{.collector_a_usage} [d-tmem], [a-tmem], b-desc, idesc,
                                                            { disable-output-lane }, enable-input-d;

    tcgen05.mma.cta_group.kind{.ashift}.collector_a_usage [d-tmem], [a-tmem], b-desc, idesc,
                                                            { disable-output-lane }, enable-input-d;

    tcgen05.mma.cta_group.kind::ti16.collector_a_usage.collector_b_usage
                                                          [d-tmem],  a-desc,  b-desc, idesc,
                                                          { disable-output-lane }, enable-input-d;

    tcgen05.mma.cta_group.kind::ti16.ashift{.collector_a_usage}.collector_b_usage
                                                          [d-tmem], [a-tmem], b-desc, idesc,
                                                          { disable-output-lane }, enable-input-d;

    tcgen05.mma.cta_group.kind::ti16{.ashift}.collector_a_usage.collector_b_usage
                                                          [d-tmem], [a-tmem], b-desc, idesc,
                                                          { disable-output-lane }, enable-input-d;

    .cta_group         = { .cta_group::1,   .cta_group::2 }
    .kind              = { .kind::i8, .kind::ti16 }
    .collector_a_usage = { .collector::buffer_a::op }
    .collector_b_usage = { .collector::buffer_b::op }
    ::buffer_a         = { ::a }
    ::buffer_b         = { ::b }
    ::op               = { ::fill, ::use, ::lastuse, ::discard* }

    ----------------------------------------------------------------------------------

    tcgen05.mma.cta_group.kind::f8f6f4.decompress::lut::b{.collector_a_usage}{.collector_b_usage}
                                                   [d-tmem],  a-desc,  b-compressed-desc,
                                                   [b-decompress-metadata], idesc,
                                                   { disable-output-lane }, enable-input-d;  as Tcgen05MmaLut

    tcgen05.mma.cta_group.kind::f8f6f4.decompress::lut::b{.collector_a_usage}{.collector_b_usage}
                                                   [d-tmem], [a-tmem], b-compressed-desc,
                                                   [b-decompress-metadata],  idesc,
                                                   { disable-output-lane }, enable-input-d;  as Tcgen05MmaLutTmem

    tcgen05.mma.cta_group.kind::mxf8f6f4.block_scale.decompress::lut::b{.scale_vectorsize}{.collector_a_usage}{.collector_b_usage}
                                                   [d-tmem],  a-desc,  b-compressed-desc,
                                                   [b-decompress-metadata], idesc,
                                                   [scale-A-tmem], [scale-B-tmem],
                                                   enable-input-d;  as Tcgen05MmaLutBlockScale

    tcgen05.mma.cta_group.kind::mxf8f6f4.block_scale.decompress::lut::b{.scale_vectorsize}{.collector_a_usage}{.collector_b_usage}
                                                   [d-tmem], [a-tmem], b-compressed-desc,
                                                   [b-decompress-metadata],  idesc,
                                                   [scale-A-tmem], [scale-B-tmem],
                                                   enable-input-d;  as Tcgen05MmaLutBlockScaleTmem

    .cta_group        = { .cta_group::1,   .cta_group::2 }
    .scale_vectorsize = { .block32 }
    .collector_a_usage = { .collector::buffer_a::op }
    .collector_b_usage = { .collector::buffer_b::op }
    ::buffer_a         = { ::a }
    ::buffer_b         = { ::b }
    ::op             = { ::fill, ::use, ::lastuse, ::discard* }

    /// Starts a matrix product that accumulates in tensor memory.
    where {
        // The other forms spell out which kinds and optional modifiers go together.
        merge all into Tcgen05MmaBlockScale for tcgen05.mma.cta_group.kind.block_scale
            [d-tmem], a-desc, b-desc, idesc, [scale-A-tmem], [scale-B-tmem], enable-input-d;
        merge all into Tcgen05MmaBlockScaleTmem for tcgen05.mma.cta_group.kind.block_scale;
        merge all into Tcgen05Mma if a-desc;
        merge all into Tcgen05MmaTmem if a-tmem;
        opcode tcgen05.mma;

        since ptx 8.6, sm_100f | sm_110f;
        since ptx 8.6, sm_100a | sm_110a if .kind::i8;
        since ptx 8.6, sm_100f if scale-input-d & !.kind::i8;
        since ptx 8.6, sm_100a | sm_103a | sm_107a | sm_110a
            if .scale_vec::1X | .scale_vec::2X | .scale_vec::4X;
        since ptx 8.7 if .kind::mxf4nvf4;
        since ptx 8.8 if .block16 | .block32;
        since ptx 9.4, sm_107f if .kind::ti16 | .collector_b_usage | .decompress::lut::b;

        uniform .cta_group;
        forbid .ashift & (.collector::a::fill | .collector::a::use);
        forbid scale-input-d & .kind::f8f6f4;
        require .scale_vectorsize if .kind::mxf4nvf4;
        require .kind::mxf8f6f4 if .scale_vec::1X;
        forbid .scale_vec::2X & .kind::mxf8f6f4;
        require .kind::mxf4nvf4 if .scale_vec::4X | .block16;

        d-tmem, a-tmem, b-decompress-metadata, scale-A-tmem, scale-B-tmem:
            .b32 not .u32 not .s32 not .f32 not .f16x2 not variable not special;
        a-desc, b-desc, b-compressed-desc: .u64 not function;
        idesc: .u32 not .f16x2 not offset not function;
        enable-input-d: .pred;
        disable-output-lane: 4 * .cta_group of .b32 not integer not vector_register;
        scale-input-d: .u32 only integer;
        scale-input-d: in 0..=15 if .kind::f16 | .kind::tf32;
        modify d-tmem in tensor bytes unknown;
        load a-tmem, b-decompress-metadata, scale-A-tmem, scale-B-tmem in tensor bytes unknown;
        load a-desc, b-desc, b-compressed-desc in .shared bytes unknown;
        modify a-tmem in tensor bytes unknown if .ashift;
        implies .async;
        join tcgen05;
        align a-desc, b-desc, b-compressed-desc to 16;
        // A pair of CTAs works on the shared memory of both.
        load a-desc, b-desc, b-compressed-desc in .shared::cluster bytes unknown if .cta_group::2;
        store d-tmem in tensor bytes unknown if enable-input-d = 0;
        async_proxy;
        run crate::isa::common::tensor::product::multiply;

        // Beyond the manual: `scale-input-d` with these kinds, and `.collector::b` on its own.
        also .kind = { .kind::i8, .kind::ti16 } if .kind::f16;
        optional .collector_a_usage if !.decompress::lut::b;
        // Beyond the manual: the other spelling of `.block32`.
        also .scale_vectorsize = { .scale_vec::1X } if .decompress::lut::b;
        // `ptxas` takes a predicate for each of the operands around `enable-input-d`.
        disable-output-lane: .pred not integer
            if scale-input-d & length(disable-output-lane) = 1 & !(disable-output-lane is vector);
        scale-input-d: .pred if (.kind::i8 | .kind::ti16) & scale-input-d is .pred;
    }
}
