//! `fabric.try_put.async.tensor`, from section 9.7.11.5.8 of the manual.

crate::ptx_instruction! {
    fabric.try_put.async.tensor{.multimem}.dim.src{.load_mode}.completion_mechanism0
        {.level::cache_hint}.override::global_address{.override_attribute}
        .sem.sco.b128
        [tensorMap, tensorMapLeId, tensorMapOff,
        attributeOverrideInfo, tensorCoords], [src], sizeBytes, [mbar] {, cache_policy};  as FabricTryPutAsyncTensor

    fabric.try_put.async.tensor{.multimem}.dim.src{.load_mode}.completion_mechanism1
        {.level::cache_hint}.override::global_address{.override_attribute}
        .sem.sco.b128
        [tensorMap, tensorMapLeId, tensorMapOff, counterOff,
        attributeOverrideInfo, tensorCoords], [src], sizeBytes, [mbar] {, cache_policy};  as FabricTryPutAsyncTensorCounted

    .dim                    = { .1d, .2d, .3d, .4d, .5d };
    .src                    = { .shared::cta };
    .load_mode              = { .tile };
    .completion_mechanism0  = { .mbarrier::complete_tx::16B.mbarrier::report::fabric };
    .completion_mechanism1  = { .mbarrier::complete_tx::16B.mbarrier::report::fabric.counted::bytes };
    .sem.sco                = { .relaxed.sys };
    .level::cache_hint      = { .L2::cache_hint };
    .override_attribute     = { .override::global_dim, .override::global_dim_stride };

    /// Starts a copy of a tile from shared memory to a tensor at a fabric endpoint.
    where {
        opcode fabric.try_put.async.tensor;
        optional attributeOverrideInfo;
        expand attributeOverrideInfo = tensorSize{, lowerStride, upperStride};
        match tensorSize iff .override_attribute;
        match lowerStride iff .override::global_dim_stride;
        match cache_policy iff .level::cache_hint;

        since ptx 9.4, sm_107f;

        require .1d if .override::global_dim;
        forbid .1d & .override::global_dim_stride;

        tensorMap: .b64 or variable only register not .global not .const not .local;
        tensorMapLeId: .u32 only register not .f16x2;
        tensorSize: .dim of .u8 | .u16 only braces;
        lowerStride: .dim - 1 of .b32 only braces not integer;
        upperStride: .u16 only register;
        tensorCoords: .dim of .s32 only braces not .f16x2;
        cache_policy: .u64;
        tensorMapOff, counterOff: .u64 only register;
        sizeBytes: .u32 not .f16x2;
        src: .u32 | .u64 or bare;
        mbar: .u32 | .u64 not element;
        untouched tensorMap in tensor_map;
        store tensorMapLeId in fabric bytes unknown;
        modify counterOff in fabric bytes 8;
        load src bytes sizeBytes;
        modify mbar bytes 8;
        tensor_map tensorMap;
        implies .relaxed, .sys;
        align src to 16;
        align counterOff to 256;
        implies .weak for src;
        implies .release, .cta for mbar;

        // Beyond the manual: the order, or both the order and the scope, may be left out.
        optional .sem.sco;
        also .sem.sco = { .sys };
    }
}
