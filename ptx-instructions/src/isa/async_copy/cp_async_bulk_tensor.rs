//! `cp.async.bulk.tensor`, from section 9.7.10.28.5.3 of the manual.

crate::ptx_instruction! {
    cp.async.bulk.tensor.dim.dst.src{.load_mode}.completion_mechanism{.cta_group}{.level::cache_hint}{.override::global_address}{.override_attribute}
                                       [dstMem], [tensorMap{, gAddrToOverride}{, attributeOverrideInfo}, tensorCoords], [mbar]{, im2colInfo} {, cache_policy}

    .dst =                  { .shared::cta }
    .src =                  { .global }
    .dim =                  { .1d, .2d, .3d, .4d, .5d }
    .completion_mechanism = { .mbarrier::complete_tx::bytes{.report_mechanism} }
    .cta_group =            { .cta_group::1, .cta_group::2 }
    .load_mode =            { .tile, .tile::gather4, .im2col, .im2col::w, .im2col::w::128 }
    .level::cache_hint =    { .L2::cache_hint }
    .override_attribute =   { .override::global_dim, .override::global_dim_stride }
    .report_mechanism =     { .mbarrier::report::disabled,
                              .mbarrier::report::validity::per_16bytes::80000000,
                              .mbarrier::report::validity::per_16bytes::8000,
                              .mbarrier::report::validity::per_16bytes::80,
                              .mbarrier::report::validity::per_16bytes::8,
                              .mbarrier::report::validity::per_element::ff
                            }

    cp.async.bulk.tensor.dim.dst.src{.load_mode}.completion_mechanism{.multicast}{.cta_group}{.level::cache_hint}{.override::global_address}{.override_attribute}
                                       [dstMem], [tensorMap{, gAddrToOverride}{, attributeOverrideInfo}, tensorCoords], [mbar]{, im2colInfo}
                                       {, ctaMask} {, cache_policy}

    .dst =                  { .shared::cluster }
    .src =                  { .global }
    .dim =                  { .1d, .2d, .3d, .4d, .5d }
    .completion_mechanism = { .mbarrier::complete_tx::bytes{.report_mechanism} }
    .cta_group =            { .cta_group::1, .cta_group::2 }
    .load_mode =            { .tile, .tile::gather4, .im2col, .im2col::w, .im2col::w::128 }
    .level::cache_hint =    { .L2::cache_hint }
    .multicast =            { .multicast::cluster{::16b, ::32b} }
    .override_attribute =   { .override::global_dim, .override::global_dim_stride }
    .report_mechanism =     { .mbarrier::report::disabled,
                              .mbarrier::report::validity::per_16bytes::80000000,
                              .mbarrier::report::validity::per_16bytes::8000,
                              .mbarrier::report::validity::per_16bytes::80,
                              .mbarrier::report::validity::per_16bytes::8,
                              .mbarrier::report::validity::per_element::ff
                            }

    cp.async.bulk.tensor.dim.dst.src{.load_mode}.completion_mechanism{.level::cache_hint}{.override::global_address}{.override_attribute}
                                       [tensorMap{, gAddrToOverride}{, attributeOverrideInfo}, tensorCoords], [srcMem] {, cache_policy}

    .dst =                  { .global }
    .src =                  { .shared::cta }
    .dim =                  { .1d, .2d, .3d, .4d, .5d }
    .completion_mechanism = { .bulk_group }
    .load_mode =            { .tile, .tile::scatter4, .im2col_no_offs, .im2col_no_offs::w }
    .level::cache_hint =    { .L2::cache_hint }
    .override_attribute =   { .override::global_dim, .override::global_dim_stride }

    where {
        family CpAsyncBulkTensorForm;
    }
}
