//! `multimem.cp.async.bulk`, from section 9.7.10.28.4.4 of the manual.

crate::ptx_instruction! {
    multimem.cp.async.bulk{.sem}.dst.src.completion_mechanism{.cp_mask}
        [dstMem], [srcMem], size{, byteMask};

        .sem                  = { .weak }
        .dst                  = { .global }
        .src                  = { .shared::cta }
        .completion_mechanism = { .bulk_group }

    multimem.cp.async.bulk.sem.scope.dst.src.completion_mechanism{.cp_mask}.type
        [dstMem], [srcMem], size{, byteMask};

        .sem                  = { .relaxed }
        .scope                = { .cta, .cluster, .gpu, .sys }
        .dst                  = { .global }
        .src                  = { .shared::cta }
        .completion_mechanism = { .bulk_group }
        .type                 = { .b128 }

    where {
        family MultimemCpAsyncBulkForm;
        name MultimemCpAsyncBulk;
        name MultimemCpAsyncBulkRelaxed;
        opcode multimem.cp.async.bulk;

        // Beyond the manual: the type without an order.
        optional .sem, .scope if MultimemCpAsyncBulkRelaxed;

        since ptx 9.1, sm_90;
        since sm_100 if .cp_mask;
        since ptx 9.3 if .sem;

        require .scope if .relaxed;
        require .relaxed if .scope;
        require byteMask if .cp_mask;
        require .cp_mask if byteMask;

        dstMem, srcMem: not element;
        size: .u32 not .f16x2 in 0..=1048560 step 16;
        byteMask: .u16;
        store dstMem in .dst bytes size;
        load srcMem in .src bytes size;
        partial dstMem if .cp_mask;
        align dstMem, srcMem to 16;
    }
}
