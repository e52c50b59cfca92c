//! `wgmma.mma_async`, from section 9.7.17.5.2 of the manual.

crate::ptx_instruction! {
    wgmma.mma_async.sync.aligned.shape.dtype.f16.f16  d, a-desc, b-desc, scale-d, imm-scale-a, imm-scale-b, imm-trans-a, imm-trans-b;  as WgmmaMmaAsyncF16

    wgmma.mma_async.sync.aligned.shape.dtype.f16.f16  d, a, b-desc, scale-d, imm-scale-a, imm-scale-b, imm-trans-b;  as WgmmaMmaAsyncF16Registers

    .shape   = {.m64n8k16, .m64n16k16, .m64n24k16, .m64n32k16,
                .m64n40k16, .m64n48k16, .m64n56k16, .m64n64k16,
                .m64n72k16, .m64n80k16, .m64n88k16, .m64n96k16,
                .m64n104k16, .m64n112k16, .m64n120k16, .m64n128k16,
                .m64n136k16, .m64n144k16, .m64n152k16, .m64n160k16,
                .m64n168k16, .m64n176k16, .m64n184k16, .m64n192k16,
                .m64n200k16, .m64n208k16, .m64n216k16, .m64n224k16,
                .m64n232k16, .m64n240k16, .m64n248k16, .m64n256k16};
    .dtype   = {.f16, .f32};

    wgmma.mma_async.sync.aligned.shape.dtype.bf16.bf16  d, a-desc, b-desc, scale-d, imm-scale-a, imm-scale-b, imm-trans-a, imm-trans-b;  as WgmmaMmaAsyncBf16

    wgmma.mma_async.sync.aligned.shape.dtype.bf16.bf16  d, a, b-desc, scale-d, imm-scale-a, imm-scale-b, imm-trans-b;  as WgmmaMmaAsyncBf16Registers

    .shape   = {.m64n8k16, .m64n16k16, .m64n24k16, .m64n32k16,
                .m64n40k16, .m64n48k16, .m64n56k16, .m64n64k16,
                .m64n72k16, .m64n80k16, .m64n88k16, .m64n96k16,
                .m64n104k16, .m64n112k16, .m64n120k16, .m64n128k16,
                .m64n136k16, .m64n144k16, .m64n152k16, .m64n160k16,
                .m64n168k16, .m64n176k16, .m64n184k16, .m64n192k16,
                .m64n200k16, .m64n208k16, .m64n216k16, .m64n224k16,
                .m64n232k16, .m64n240k16, .m64n248k16, .m64n256k16};
    .dtype  = {.f32};

    wgmma.mma_async.sync.aligned.shape.dtype.tf32.tf32  d, a-desc, b-desc, scale-d, imm-scale-a, imm-scale-b;  as WgmmaMmaAsyncTf32

    wgmma.mma_async.sync.aligned.shape.dtype.tf32.tf32  d, a, b-desc, scale-d, imm-scale-a, imm-scale-b;  as WgmmaMmaAsyncTf32

    .shape   = {.m64n8k8, .m64n16k8, .m64n24k8, .m64n32k8,
                .m64n40k8, .m64n48k8, .m64n56k8, .m64n64k8,
                .m64n72k8, .m64n80k8, .m64n88k8, .m64n96k8,
                .m64n104k8, .m64n112k8, .m64n120k8, .m64n128k8,
                .m64n136k8, .m64n144k8, .m64n152k8, .m64n160k8,
                .m64n168k8, .m64n176k8, .m64n184k8, .m64n192k8,
                .m64n200k8, .m64n208k8, .m64n216k8, .m64n224k8,
                .m64n232k8, .m64n240k8, .m64n248k8, .m64n256k8};
    .dtype  = {.f32};

    wgmma.mma_async.sync.aligned.shape.dtype.atype.btype  d, a-desc, b-desc, scale-d, imm-scale-a, imm-scale-b;  as WgmmaMmaAsyncF8

    wgmma.mma_async.sync.aligned.shape.dtype.atype.btype  d, a, b-desc, scale-d, imm-scale-a, imm-scale-b;  as WgmmaMmaAsyncF8

    .shape   = {.m64n8k32, .m64n16k32, .m64n24k32, .m64n32k32,
                .m64n40k32, .m64n48k32, .m64n56k32, .m64n64k32,
                .m64n72k32, .m64n80k32, .m64n88k32, .m64n96k32,
                .m64n104k32, .m64n112k32, .m64n120k32, .m64n128k32,
                .m64n136k32, .m64n144k32, .m64n152k32, .m64n160k32,
                .m64n168k32, .m64n176k32, .m64n184k32, .m64n192k32,
                .m64n200k32, .m64n208k32, .m64n216k32, .m64n224k32,
                .m64n232k32, .m64n240k32, .m64n248k32, .m64n256k32};
    .atype  = {.e4m3, .e5m2};
    .btype  = {.e4m3, .e5m2};
    .dtype  = {.f16, .f32};

    wgmma.mma_async.sync.aligned.shape{.satfinite}.s32.atype.btype  d, a-desc, b-desc, scale-d;  as WgmmaMmaAsyncInt8

    wgmma.mma_async.sync.aligned.shape{.satfinite}.s32.atype.btype  d, a, b-desc, scale-d;  as WgmmaMmaAsyncInt8

    .shape   = {.m64n8k32, .m64n16k32, .m64n24k32, .m64n32k32,
                .m64n48k32, .m64n64k32, .m64n80k32, .m64n96k32,
                .m64n112k32, .m64n128k32, .m64n144k32, .m64n160k32,
                .m64n176k32, .m64n192k32, .m64n208k32, .m64n224k32};
    .atype  = {.s8, .u8};
    .btype  = {.s8, .u8};

    wgmma.mma_async.sync.aligned.shape.s32.b1.b1.op.popc  d, a-desc, b-desc, scale-d;  as WgmmaMmaAsyncB1

    wgmma.mma_async.sync.aligned.shape.s32.b1.b1.op.popc  d, a, b-desc, scale-d;  as WgmmaMmaAsyncB1

    .shape   = {.m64n8k256, .m64n16k256, .m64n24k256, .m64n32k256,
                .m64n48k256, .m64n64k256, .m64n80k256, .m64n96k256,
                .m64n112k256, .m64n128k256, .m64n144k256, .m64n160k256,
                .m64n176k256, .m64n192k256, .m64n208k256, .m64n224k256,
                .m64n240k256, .m64n256k256};
    .op  = {.and};

    /// Starts a matrix product that accumulates in the registers of a warpgroup.
    where {
        // Only a name's declaration tells a descriptor from a vector register.
        rename a-desc as a if !imm-trans-a;
        opcode wgmma.mma_async;

        since ptx 8.0, sm_90a;
        since ptx 8.4 if .u8 & .s8;

        update d;
        d: shape.n / 2 of type[0] not punned;
        d: not .f16x2 if .s32;
        d: shape.n / 4 of .f16x2 not punned if type[0] = .f16;
        a: .u64 not function;
        a: 4 of matrix_register if imm-trans-b | !(length(a) = 1);
        a: 4 of .f16x2 not punned
            if type[1] in { .f16, .bf16, .tf32 } & (imm-trans-b | !(length(a) = 1));
        a-desc, b-desc: .u64 not function;
        scale-d: .pred in 0..=1;
        imm-scale-a, imm-scale-b: .s32 only constant in { -1, 1 };
        imm-trans-a, imm-trans-b: .u32 only constant in 0..=1;
        // The view has no declarations, so it takes a vector register for a descriptor. That may
        // report a load that does not happen, but misses none.
        load a in .shared bytes unknown if !imm-trans-b & !(a is vector);
        load a-desc, b-desc in .shared bytes unknown;
        together warpgroup;
        implies .aligned, .async;
        align a, a-desc, b-desc to 16;
        write d if scale-d = 0;
        hold d until wgmma after fence;
        hold a until wgmma if imm-trans-b | a is vector;
        async_proxy;
        run crate::isa::common::warpgroup_product::multiply;

        // Beyond the manual: no `.aligned`, and the two widest integer shapes.
        optional .aligned;
        also .shape = { .m64n240k32, .m64n256k32 } if WgmmaMmaAsyncInt8;
    }
}
