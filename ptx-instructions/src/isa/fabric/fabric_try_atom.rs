//! `fabric.try_atom`, from section 9.7.11.5.10 of the manual.

crate::ptx_instruction! {
    fabric.try_atom.async.src.completion_mechanism{.level::cache_hint}.sem.sco.redOpBit.typeBit
        [dstLeId, dstDataOff], [smem_dst], [smem_src], [mbar] {, cache_policy};  as FabricTryAtomBit

    fabric.try_atom.async.src.completion_mechanism{.level::cache_hint}.sem.sco.redOpExchCas.typeExchCas
        [dstLeId, dstDataOff], [smem_dst], [smem_src], [mbar] {, cache_policy};  as FabricTryAtomExchCas

    fabric.try_atom.async.src.completion_mechanism{.level::cache_hint}.sem.sco.redOpMinMax.typeMinMax
        [dstLeId, dstDataOff], [smem_dst], [smem_src], [mbar] {, cache_policy};  as FabricTryAtomMinMax

    fabric.try_atom.async.src.completion_mechanism{.level::cache_hint}.sem.sco.redOpAdd.typeAdd
        [dstLeId, dstDataOff], [smem_dst], [smem_src], [mbar] {, cache_policy};  as FabricTryAtomAdd

    .src                    = { .shared::cta };
    .completion_mechanism   = { .mbarrier::complete_tx::16B.mbarrier::report::fabric };
    .level::cache_hint      = { .L2::cache_hint };
    .sem.sco                = { .relaxed.sys };

    .redOpBit               = { .and, .xor, .or };
    .typeBit                = { .b32, .b64 };

    .redOpExchCas           = { .exch, .cas };
    .typeExchCas            = { .b32, .b64, .b128 };

    .redOpMinMax            = { .min, .max };
    .typeMinMax             = { .u32, .u64, .f16x2, .bf16x2 };

    .redOpAdd               = { .add };
    .typeAdd                = { .u32, .u64, .f16x2, .bf16x2, .f32, .f64 };

    /// Starts an atomic operation on the memory of a fabric endpoint.
    where {
        opcode fabric.try_atom.async;
        match cache_policy iff .level::cache_hint;

        since ptx 9.4, sm_100;

        dstLeId: .u32 only register not .f16x2;
        dstDataOff: .u64 only register;
        cache_policy: .u64;
        smem_dst, smem_src: .u32 | .u64 or bare;
        mbar: not element;
        modify dstLeId in fabric;
        // The element lies somewhere in a 16-byte chunk of shared memory, and `.cas` reads two.
        store smem_dst bytes 16;
        load smem_src bytes 16;
        load smem_src bytes 32 if .cas;
        modify mbar bytes 8;
        implies .weak for smem_dst, smem_src;
        implies .release, .cta for mbar;

        // Beyond the manual: signed comparisons.
        also .typeMinMax = { .s32, .s64 };
    }
}
