//! `fabric.try_get`, from section 9.7.11.5.1 of the manual.

crate::ptx_instruction! {
    fabric.try_get.async.dst.completion_mechanism{.level::cache_hint}.sem.scope.b128 [dst], [srcLeId, srcDataOff], size, [bar] {, cache_policy};

    .dst = { .shared::cta }
    .completion_mechanism = { .mbarrier::complete_tx::bytes.mbarrier::report::fabric }
    .sem = { .relaxed }
    .scope = { .sys }
    .level::cache_hint = { .L2::cache_hint }

    where {
        family FabricTryGetForm;
    }
}
