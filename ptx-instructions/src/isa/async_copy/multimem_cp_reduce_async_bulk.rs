//! `multimem.cp.reduce.async.bulk`, from section 9.7.10.28.4.5 of the manual.

crate::ptx_instruction! {
    multimem.cp.reduce.async.bulk{.sem.scope}.dst.src.completion_mechanism.redOp.type  [dstMem], [srcMem], size;  as MultimemCpReduceAsyncBulk

        .sem                  =  { .relaxed }
        .scope                = { .cta, .cluster, .gpu, .sys }
        .dst                  = { .global }
        .src                  = { .shared::cta }
        .completion_mechanism = { .bulk_group }
        .redOp                = { .and, .or, .xor,
                                  .add, .inc, .dec,
                                  .min, .max }
        .type                 = { .f16, .bf16,
                                  .b32, .u32, .s32,
                                  .b64, .u64, .s64,
                                  .f32, .f64 }

    multimem.cp.reduce.async.bulk{.sem.scope}.dst.src.completion_mechanism.add.noftz.type  [dstMem], [srcMem], size;  as MultimemCpReduceAsyncBulkNoftz

        .sem                  = { .relaxed }
        .scope                = { .cta, .cluster, .gpu, .sys }
        .dst                  = { .global }
        .src                  = { .shared::cta }
        .completion_mechanism = { .bulk_group }
        .type                 = { .f16, .bf16, .f32 }

    /// Starts to combine a range of shared memory into every GPU behind a multimem address.
    where {
        strict;
        opcode multimem.cp.reduce.async.bulk;

        since ptx 9.1, sm_90;
        since ptx 9.3 if .sem;
        since ptx 9.4 if .noftz & .f32;

        require .type in { .b32, .b64 } if .and | .or | .xor;
        require .type = .u32 if .inc | .dec;
        require .type in { .u32, .s32, .u64, .s64, .f16, .bf16 } if .min | .max;
        forbid .add & .type in { .b32, .b64, .s64 };
        require .noftz if .add & (.f16 | .bf16);

        size: .u32 in 0..=1048560 step 16;
        modify dstMem in .dst bytes size;
        load srcMem in .src bytes size;
        async_proxy;
        align dstMem, srcMem to 16;
        implies .relaxed, .sys;
        implies .weak for srcMem;
        join bulk;
    }
}
