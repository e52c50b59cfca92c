//! `fabric.try_red`, from section 9.7.11.5.3 of the manual.

crate::ptx_instruction! {
    fabric.try_red.async{.multimem}.src.completion_mechanism0{.level::cache_hint}.sem.scope.redOpBit.typeBit [dstLeId, dstDataOff], [src], size, [bar] {, cache_policy};  as FabricTryRedBit

    fabric.try_red.async{.multimem}.src.completion_mechanism0{.level::cache_hint}.sem.scope.redOpMinMax.typeMinMax [dstLeId, dstDataOff], [src], size, [bar] {, cache_policy};  as FabricTryRedMinMax

    fabric.try_red.async{.multimem}.src.completion_mechanism0{.level::cache_hint}.sem.scope.redOpArith.typeArith [dstLeId, dstDataOff], [src], size, [bar] {, cache_policy};  as FabricTryRedAdd

    fabric.try_red.async{.multimem}.src.completion_mechanism1{.level::cache_hint}.sem.scope.redOpBit.typeBit [dstLeId, dstDataOff, dstCounterOff], [src], size, [bar] {, cache_policy};  as FabricTryRedBitCounted

    fabric.try_red.async{.multimem}.src.completion_mechanism1{.level::cache_hint}.sem.scope.redOpMinMax.typeMinMax [dstLeId, dstDataOff, dstCounterOff], [src], size, [bar] {, cache_policy};  as FabricTryRedMinMaxCounted

    fabric.try_red.async{.multimem}.src.completion_mechanism1{.level::cache_hint}.sem.scope.redOpAdd.typeAdd [dstLeId, dstDataOff, dstCounterOff], [src], size, [bar] {, cache_policy};  as FabricTryRedAddCounted

    .src = { .shared::cta }
    .completion_mechanism0 = { .mbarrier::complete_tx::16B.mbarrier::report::fabric }
    .completion_mechanism1 = { .mbarrier::complete_tx::16B.mbarrier::report::fabric.counted::bytes }
    .sem = { .relaxed }
    .scope = { .sys }
    .level::cache_hint = { .L2::cache_hint }
    .redOpBit = { .and, .xor, .or }
    .typeBit = { .b32, .b64 }
    .redOpMinMax = { .min, .max }
    .typeMinMax = { .u32, .s32, .u64, .s64, .f16, .bf16 }
    .redOpArith = { .add }
    .typeArith = { .u32, .u64, .f16, .bf16, .f32, .f64 }
    .redOpAdd = { .add }
    .typeAdd = { .u32, .u64, .f16, .bf16, .f32, .f64 }

    /// Starts to combine a range of shared memory into the memory of a fabric endpoint.
    where {
        rename .typeArith as .typeAdd;
        opcode fabric.try_red.async;
        like fabric_try_put;
        modify dstLeId in fabric bytes size;

        // Beyond the manual: the order, or both the order and the scope, may be left out.
        optional .sem, .scope;
    }
}
