//! `fabric.try_red.async.tensor`, from section 9.7.11.5.9 of the manual.

crate::ptx_instruction! {
    fabric.try_red.async.tensor{.multimem}.dim.src{.load_mode}.completion_mechanism0
        {.level::cache_hint}.override::global_address{.override_attribute}
        .sem.sco.redOp
        [tensorMap, tensorMapLeId, tensorMapOff,
        attributeOverrideInfo, tensorCoords], [src], sizeBytes, [mbar] {, cache_policy};  as FabricTryRedAsyncTensor

    fabric.try_red.async.tensor{.multimem}.dim.src{.load_mode}.completion_mechanism1
        {.level::cache_hint}.override::global_address{.override_attribute}
        .sem.sco.redOp
        [tensorMap, tensorMapLeId, tensorMapOff, counterOff,
        attributeOverrideInfo, tensorCoords], [src], sizeBytes, [mbar] {, cache_policy};  as FabricTryRedAsyncTensorCounted

    .dim                    = { .1d, .2d, .3d, .4d, .5d };
    .src                    = { .shared::cta };
    .load_mode              = { .tile };
    .completion_mechanism0  = { .mbarrier::complete_tx::16B.mbarrier::report::fabric };
    .completion_mechanism1  = { .mbarrier::complete_tx::16B.mbarrier::report::fabric.counted::bytes };
    .sem.sco                = { .relaxed.sys };
    .level::cache_hint      = { .L2::cache_hint };
    .override_attribute     = { .override::global_dim, .override::global_dim_stride };
    .redOp                  = { .and, .xor, .or, .add, .min, .max };

    /// Starts to combine a tile in shared memory into a tensor at a fabric endpoint.
    where {
        opcode fabric.try_red.async.tensor;
        optional attributeOverrideInfo;
        expand attributeOverrideInfo = tensorSize{, lowerStride, upperStride};
        like fabric_try_put_async_tensor;
        modify tensorMapLeId in fabric bytes unknown;

        // Beyond the manual: the order, or both the order and the scope, may be left out.
        optional .sem.sco;
        also .sem.sco = { .sys };
    }
}
