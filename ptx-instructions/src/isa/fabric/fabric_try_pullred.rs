//! `fabric.try_pullred`, from section 9.7.11.5.4 of the manual.

crate::ptx_instruction! {
    fabric.try_pullred.async.multimem.dst.completion_mechanism.sem.scope.redOpBit.typeBit.sync [dst], [srcLeId, srcDataOff], size, [bar], imm-membermask;  as FabricTryPullredBit

    fabric.try_pullred.async.multimem.dst.completion_mechanism.sem.scope.redOpMinMax.typeMinMax.sync [dst], [srcLeId, srcDataOff], size, [bar], imm-membermask;  as FabricTryPullredMinMax

    fabric.try_pullred.async.multimem.dst.completion_mechanism.sem.scope.redOpAdd.typeAdd.sync [dst], [srcLeId, srcDataOff], size, [bar], imm-membermask;  as FabricTryPullredAdd

    fabric.try_pullred.async.multimem.dst.completion_mechanism.sem.scope.redOpAddAcc16.typeAddAcc16.sync [dst], [srcLeId, srcDataOff], size, [bar], imm-membermask;  as FabricTryPullredAddAccF16

    fabric.try_pullred.async.multimem.dst.completion_mechanism.sem.scope.redOpAddAcc32.typeAddAcc32.sync [dst], [srcLeId, srcDataOff], size, [bar], imm-membermask;  as FabricTryPullredAddAccF32

    .dst = { .shared::cta }
    .completion_mechanism = { .mbarrier::complete_tx::bytes.mbarrier::report::fabric }
    .sem = { .relaxed }
    .scope = { .sys }
    .redOpBit = { .and, .xor, .or }
    .typeBit = { .b32, .b64 }
    .redOpMinMax = { .min, .max }
    .typeMinMax = { .u32, .s32, .u64, .s64, .bf16, .f16, .e4m3, .e5m2 }
    .redOpAdd = { .add }
    .typeAdd = { .u32, .u64, .f16, .bf16, .f32 }
    .redOpAddAcc16 = { .add.acc::f16 }
    .typeAddAcc16 = { .e4m3, .e5m2 }
    .redOpAddAcc32 = { .add.acc::f32 }
    .typeAddAcc32 = { .f16, .bf16 }

    /// Starts to read from several fabric endpoints, and to reduce their data into shared memory.
    where {
        opcode fabric.try_pullred.async;
        like fabric_try_get;
        since sm_100f | sm_110f | sm_120f if .acc::f32 | .e4m3 | .e5m2;
        imm-membermask: .u32 only constant in { 4294967295, -1 };
        bar: not element;

        // Beyond the manual: the order, or both the order and the scope, may be left out.
        optional .sem, .scope;
        // Beyond the manual: 8-bit floats summed in single precision.
        also .typeAddAcc32 = { .e4m3, .e5m2 };
    }
}
