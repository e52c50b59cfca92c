//! `fabric.try_put`, from section 9.7.11.5.2 of the manual.

crate::ptx_instruction! {
    fabric.try_put.async{.multimem}.src.completion_mechanism0{.level::cache_hint}.sem.scope.b128 [dstLeId, dstDataOff], [src], size, [bar] {, cache_policy};  as FabricTryPut

    fabric.try_put.async{.multimem}.src.completion_mechanism0{.level::cache_hint}.cp_mask.sem.scope.b128 [dstLeId, dstDataOff], [src], size, [bar], bytemask {, cache_policy};  as FabricTryPutMasked

    fabric.try_put.async{.multimem}.src.completion_mechanism1{.level::cache_hint}.sem.scope.b128 [dstLeId, dstDataOff, dstCounterOff], [src], size, [bar] {, cache_policy};  as FabricTryPutCounted

    .src = { .shared::cta }
    .completion_mechanism0 = { .mbarrier::complete_tx::16B.mbarrier::report::fabric }
    .completion_mechanism1 = { .mbarrier::complete_tx::16B.mbarrier::report::fabric.counted::bytes }
    .sem = { .relaxed }
    .scope = { .sys }
    .level::cache_hint = { .L2::cache_hint }

    /// Starts a copy from shared memory to a fabric endpoint.
    where {
        opcode fabric.try_put.async;
        match cache_policy iff .level::cache_hint;

        since ptx 9.3, sm_100;

        require .scope if .sem;

        dstLeId: .u32 only register not .f16x2;
        dstDataOff, dstCounterOff: .u64 only register;
        size: .u32 not .f16x2;
        bytemask: .u16 or braces;
        cache_policy: .u64;
        src, bar: .u32 | .u64 or bare;
        store dstLeId in fabric bytes size;
        partial dstLeId if .cp_mask;
        modify dstCounterOff in fabric bytes 8;
        load src bytes size;
        modify bar bytes 8;
        implies .relaxed, .sys;
        align src, dstLeId to 16;
        align dstCounterOff to 256;
        implies .weak for src;
        implies .release, .cta for bar;

        // Beyond the manual: the order, or both the order and the scope, may be left out.
        optional .sem, .scope;
    }
}
