//! `fabric.try_put.async.tensor`, from section 9.7.11.5.8 of the manual.

crate::ptx_instruction! {
    fabric.try_put.async.tensor{.multimem}.dim.src{.load_mode}.completion_mechanism0
        {.level::cache_hint}.override::global_address{.override_attribute}
        .sem.sco.b128
        [tensorMap, tensorMapLeId, tensorMapOff,
        attributeOverrideInfo, tensorCoords], [src], sizeBytes, [mbar] {, cache_policy};

    fabric.try_put.async.tensor{.multimem}.dim.src{.load_mode}.completion_mechanism1
        {.level::cache_hint}.override::global_address{.override_attribute}
        .sem.sco.b128
        [tensorMap, tensorMapLeId, tensorMapOff, counterOff,
        attributeOverrideInfo, tensorCoords], [src], sizeBytes, [mbar] {, cache_policy};

    .dim                    = { .1d, .2d, .3d, .4d, .5d };
    .src                    = { .shared::cta };
    .load_mode              = { .tile };
    .completion_mechanism0  = { .mbarrier::complete_tx::16B.mbarrier::report::fabric };
    .completion_mechanism1  = { .mbarrier::complete_tx::16B.mbarrier::report::fabric.counted::bytes };
    .sem.sco                = { .relaxed.sys };
    .level::cache_hint      = { .L2::cache_hint };
    .override_attribute     = { .override::global_dim, .override::global_dim_stride };

    where {
        family FabricTryPutAsyncTensorForm;
    }
}
