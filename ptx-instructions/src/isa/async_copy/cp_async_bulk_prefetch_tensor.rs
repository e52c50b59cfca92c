//! `cp.async.bulk.prefetch.tensor`, from section 9.7.10.28.5.5 of the manual.

crate::ptx_instruction! {
    cp.async.bulk.prefetch.tensor.dim.L2.src{.load_mode}{.level::cache_hint}{.override::global_address}{.override_attribute}
                                                                 [tensorMap{, gAddrToOverride}{, attributeOverrideInfo}, tensorCoords]
                                                                 {, im2colInfo } {, cache_policy};  as CpAsyncBulkPrefetchTensor

    cp.async.bulk.prefetch.tensor.dim.L2.src{.load_mode}{.level::eviction_priority}{.override::global_address}{.override_attribute}
                                                                 [tensorMap{, gAddrToOverride}{, attributeOverrideInfo}, tensorCoords]
                                                                 {, im2colInfo };  as CpAsyncBulkPrefetchTensorEvict

    .src =                { .global }
    .dim =                { .1d, .2d, .3d, .4d, .5d }
    .load_mode =          { .tile, .tile::gather4, .im2col, .im2col::w, .im2col::w::128 }
    .level::cache_hint =  { .L2::cache_hint }
    .level::eviction_priority = { .L2::evict_last }
    .override_attribute =  { .override::global_dim, .override::global_dim_stride }

    /// Starts to bring a tile of a tensor into the L2 cache.
    where {
        opcode cp.async.bulk.prefetch.tensor;
        expand attributeOverrideInfo = tensorSize{, lowerStride, upperStride};
        like cp_async_bulk_tensor;
        strict;

        since ptx 9.4, sm_107f if .level::eviction_priority;

        untouched tensorMap in tensor_map;
        untouched gAddrToOverride in .global;
        impure;
        run crate::run::define::no_effect;
    }
}
