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
        opcode multimem.cp.reduce.async.bulk;
        like cp_reduce_async_bulk;
        since ptx 9.1;
    }
}
