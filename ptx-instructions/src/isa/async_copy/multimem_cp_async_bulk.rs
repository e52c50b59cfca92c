//! `multimem.cp.async.bulk`, from section 9.7.10.28.4.4 of the manual.

crate::ptx_instruction! {
    multimem.cp.async.bulk{.sem}.dst.src.completion_mechanism{.cp_mask}
        [dstMem], [srcMem], size{, byteMask};  as MultimemCpAsyncBulk

        .sem                  = { .weak }
        .dst                  = { .global }
        .src                  = { .shared::cta }
        .completion_mechanism = { .bulk_group }

    multimem.cp.async.bulk.sem.scope.dst.src.completion_mechanism{.cp_mask}.type
        [dstMem], [srcMem], size{, byteMask};  as MultimemCpAsyncBulkRelaxed

        .sem                  = { .relaxed }
        .scope                = { .cta, .cluster, .gpu, .sys }
        .dst                  = { .global }
        .src                  = { .shared::cta }
        .completion_mechanism = { .bulk_group }
        .type                 = { .b128 }

    /// Starts a copy of a range of shared memory to every GPU behind a multimem address.
    where {
        opcode multimem.cp.async.bulk;
        like cp_async_bulk;

        since ptx 9.1;
        require .scope iff .relaxed;
        byteMask: .u16;

        // Beyond the manual: the type without an order.
        optional .sem, .scope if MultimemCpAsyncBulkRelaxed;
    }
}
