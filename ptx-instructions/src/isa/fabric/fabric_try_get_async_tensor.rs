//! `fabric.try_get.async.tensor`, from section 9.7.11.5.7 of the manual.

crate::ptx_instruction! {
    fabric.try_get.async.tensor.dim.dst{.load_mode}.completion_mechanism
        {.level::cache_hint}.override::global_address{.override_attribute}
        .sem.sco.b128
        [dstMem], [tensorMap, tensorMapLeId, tensorMapOff,
        attributeOverrideInfo, tensorCoords], [mbar] {, cache_policy};  as FabricTryGetAsyncTensor

    .dim                    = { .1d, .2d, .3d, .4d, .5d };
    .dst                    = { .shared::cta };
    .load_mode              = { .tile };
    .completion_mechanism   = { .mbarrier::complete_tx::bytes.mbarrier::report::fabric };
    .sem.sco                = { .relaxed.sys };
    .level::cache_hint      = { .L2::cache_hint };
    .override_attribute     = { .override::global_dim, .override::global_dim_stride };

    /// Starts a copy of a tile from a tensor at a fabric endpoint to shared memory.
    where {
        opcode fabric.try_get.async.tensor;
        optional attributeOverrideInfo;
        expand attributeOverrideInfo = tensorSize{, lowerStride, upperStride};
        like fabric_try_put_async_tensor;

        dstMem, mbar: .u32 | .u64 or bare;
        store dstMem bytes unknown;
        load tensorMapLeId in fabric bytes unknown;
        align dstMem to 16;
        implies .weak for dstMem;

        // Beyond the manual: the order, or both the order and the scope, may be left out.
        optional .sem.sco;
        also .sem.sco = { .sys };
    }
}
