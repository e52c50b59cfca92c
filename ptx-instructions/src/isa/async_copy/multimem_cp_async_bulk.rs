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
        strict;
        opcode multimem.cp.async.bulk;

        since ptx 9.1, sm_90;
        since sm_100 if .cp_mask;
        since ptx 9.3 if .sem;

        require .scope iff .relaxed;
        require byteMask iff .cp_mask;

        size: .u32 in 0..=1048560 step 16;
        byteMask: .u16;
        store dstMem in .dst bytes size;
        load srcMem in .src bytes size;
        partial dstMem if .cp_mask;
        async_proxy;
        align dstMem, srcMem to 16;
        join bulk;

        // Beyond the manual: the type without an order.
        optional .sem, .scope if MultimemCpAsyncBulkRelaxed;
    }
}
