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
                                               { disable-output-lane }, enable-input-d {, scale-input-d};

    tcgen05.mma.cta_group.kind{.ashift}.collector_a_usage{.collector_b_usage}
                                               [d-tmem], [a-tmem], b-desc, idesc,
                                               { disable-output-lane }, enable-input-d {, scale-input-d};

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
                                                [scale-A-tmem], [scale-B-tmem], enable-input-d;

    tcgen05.mma.cta_group.kind.block_scale{.scale_vectorsize}.collector_a_usage{.collector_b_usage}
                                                [d-tmem], [a-tmem], b-desc, idesc,
                                                [scale-A-tmem], [scale-B-tmem], enable-input-d;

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
                                                   { disable-output-lane }, enable-input-d;

    tcgen05.mma.cta_group.kind::f8f6f4.decompress::lut::b{.collector_a_usage}{.collector_b_usage}
                                                   [d-tmem], [a-tmem], b-compressed-desc,
                                                   [b-decompress-metadata],  idesc,
                                                   { disable-output-lane }, enable-input-d;

    tcgen05.mma.cta_group.kind::mxf8f6f4.block_scale.decompress::lut::b{.scale_vectorsize}{.collector_a_usage}{.collector_b_usage}
                                                   [d-tmem],  a-desc,  b-compressed-desc,
                                                   [b-decompress-metadata], idesc,
                                                   [scale-A-tmem], [scale-B-tmem],
                                                   enable-input-d;

    tcgen05.mma.cta_group.kind::mxf8f6f4.block_scale.decompress::lut::b{.scale_vectorsize}{.collector_a_usage}{.collector_b_usage}
                                                   [d-tmem], [a-tmem], b-compressed-desc,
                                                   [b-decompress-metadata],  idesc,
                                                   [scale-A-tmem], [scale-B-tmem],
                                                   enable-input-d;

    .cta_group        = { .cta_group::1,   .cta_group::2 }
    .scale_vectorsize = { .block32 }
    .collector_a_usage = { .collector::buffer_a::op }
    .collector_b_usage = { .collector::buffer_b::op }
    ::buffer_a         = { ::a }
    ::buffer_b         = { ::b }
    ::op             = { ::fill, ::use, ::lastuse, ::discard* }

    where {
        family Tcgen05MmaForm;
    }
}
