//! `fabric.try_get`, from section 9.7.11.5.1 of the manual.

crate::ptx_instruction! {
    fabric.try_get.async.dst.completion_mechanism{.level::cache_hint}.sem.scope.b128 [dst], [srcLeId, srcDataOff], size, [bar] {, cache_policy};  as FabricTryGet

    .dst = { .shared::cta }
    .completion_mechanism = { .mbarrier::complete_tx::bytes.mbarrier::report::fabric }
    .sem = { .relaxed }
    .scope = { .sys }
    .level::cache_hint = { .L2::cache_hint }

    /// Starts a copy from a fabric endpoint to shared memory.
    where {
        opcode fabric.try_get.async;
        match cache_policy iff .level::cache_hint;

        since ptx 9.3, sm_100;

        require .scope if .sem;

        srcLeId: .u32 only register not .f16x2;
        srcDataOff: .u64 only register;
        size: .u32 not .f16x2;
        cache_policy: .u64;
        dst: .u32 | .u64 or bare;
        bar: .u32 | .u64 or bare if .b128;
        store dst bytes size;
        load srcLeId in fabric bytes size;
        modify bar bytes 8;
        implies .relaxed, .sys;
        align dst, srcLeId to 16;
        implies .weak for dst;
        implies .release, .cta for bar;

        // Beyond the manual: the order, or both the order and the scope, may be left out.
        optional .sem, .scope;
    }
}
