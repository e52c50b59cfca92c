//! `cp.async.bulk.tensor`, from section 9.7.10.28.5.3 of the manual.

#[cfg(feature = "run")]
use crate::{
    isa::common::tensor_copy::{load_tile, store_tile},
    run::define::*,
};

crate::ptx_instruction! {
    cp.async.bulk.tensor.dim.dst.src{.load_mode}.completion_mechanism{.cta_group}{.level::cache_hint}{.override::global_address}{.override_attribute}
                                       [dstMem], [tensorMap{, gAddrToOverride}{, attributeOverrideInfo}, tensorCoords], [mbar]{, im2colInfo} {, cache_policy};  as CpAsyncBulkTensorGlobalToCta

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
                                       {, ctaMask} {, cache_policy};  as CpAsyncBulkTensorGlobalToCluster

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
                                       [tensorMap{, gAddrToOverride}{, attributeOverrideInfo}, tensorCoords], [srcMem] {, cache_policy};  as CpAsyncBulkTensorCtaToGlobal

    .dst =                  { .global }
    .src =                  { .shared::cta }
    .dim =                  { .1d, .2d, .3d, .4d, .5d }
    .completion_mechanism = { .bulk_group }
    .load_mode =            { .tile, .tile::scatter4, .im2col_no_offs, .im2col_no_offs::w }
    .level::cache_hint =    { .L2::cache_hint }
    .override_attribute =   { .override::global_dim, .override::global_dim_stride }

    // Beyond the manual: a scope on any copy, and a report on a store.
    .scope = { .cta, .cluster, .gpu, .sys }

    /// Starts a copy of a tile between shared memory and a tensor in global memory.
    where {
        opcode cp.async.bulk.tensor;
        expand attributeOverrideInfo = tensorSize{, lowerStride, upperStride};
        match gAddrToOverride iff .override::global_address;
        match tensorSize iff .override_attribute;
        match lowerStride iff .override::global_dim_stride;
        match im2colInfo iff .load_mode in { .im2col, .im2col::w, .im2col::w::128 };
        match ctaMask iff .multicast;
        match cache_policy iff .level::cache_hint;

        since ptx 8.0, sm_90;
        since ptx 8.6 if .dst = .shared::cta;
        since ptx 8.6, sm_100 if .tile::gather4 | .im2col::w;
        since sm_100f | sm_110f if (.tile::gather4 | .im2col::w) & .dst != .shared::cta;
        since ptx 8.6, sm_100f | sm_110f if .tile::scatter4 | .im2col::w::128 | .cta_group;
        since ptx 9.4 if .multicast::cluster::16b;
        since ptx 9.4, sm_107f if .multicast::cluster::32b | .override::global_address;
        since ptx 9.4, sm_107f if .im2col_no_offs::w;
        since ptx 9.4, sm_107f if mbar & .completion_mechanism != .mbarrier::complete_tx::bytes;

        require .2d if .tile::gather4 | .tile::scatter4;
        require .dim >= 3 "the `im2col` modes need at least `.3d`"
            if im2colInfo | .im2col_no_offs | .im2col_no_offs::w;
        require .override::global_address if .override_attribute;
        forbid .override_attribute & .load_mode & !.tile "only `.tile` can override dimensions";
        require .1d if .override::global_dim;
        forbid .1d & .override::global_dim_stride;
        require .multicast::cluster::32b if .multicast & .override_attribute;

        tensorMap: .b64 | .b8 or variable only register not component only .global;
        gAddrToOverride: .u64 only register;
        tensorSize: .dim of .u8 | .u16 only braces;
        lowerStride: .dim - 1 of .b32 only braces not integer;
        upperStride: .u16 only register;
        tensorCoords: .dim of .s32 only braces not .f16x2;
        tensorCoords: in { 0 } if .override_attribute;
        tensorCoords: 5 of .s32 not .f16x2 if .tile::gather4 | .tile::scatter4;
        im2colInfo: 2 of .u16;
        im2colInfo: .dim - 2 of .u16 only braces if .im2col;
        ctaMask: .u16 in 0..=65535;
        ctaMask: .u32 not .f16x2 in 0..=4294967295 if .multicast::cluster::32b;
        cache_policy: .u64;

        store dstMem in .dst bytes unknown;
        load srcMem in .src bytes unknown;
        load tensorMap in tensor_map bytes unknown;
        store tensorMap in tensor_map bytes unknown if .bulk_group;
        modify mbar in .dst bytes 8;
        // The barrier may be that of the other CTA in the pair.
        modify mbar in .shared::cluster bytes 8 if .cta_group::2;
        implies .release, .cluster for mbar;
        load gAddrToOverride in .global bytes unknown;
        store gAddrToOverride in .global bytes unknown if .bulk_group;
        // A swizzle, which only the tensor map tells, may ask for more.
        align dstMem, srcMem to 128;
        align gAddrToOverride to 16;
        tensor_map tensorMap;
        join bulk if .bulk_group;
        async_proxy;
        run compute;

        // `ptxas` takes any register for the map, and addresses without their brackets.
        tensorMap: or wider or .pred;
        dstMem, srcMem, mbar: or bare;
        // It also overlooks a scope, and a report on a store.
        tolerate {.scope};
        tolerate .completion_mechanism = { .bulk_group.report_mechanism } if .bulk_group;
        since ptx 9.4, sm_107f if .bulk_group & .completion_mechanism != .bulk_group;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    if head.optional("dstMem").is_some() { load_tile(head) } else { store_tile(head, None) }
}
