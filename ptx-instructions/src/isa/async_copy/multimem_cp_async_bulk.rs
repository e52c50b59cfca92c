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
    }
}
