//! `cp.async.bulk`, from section 9.7.10.28.4.1 of the manual.

crate::ptx_instruction! {
    cp.async.bulk{.sem}.dst.src.completion_mechanism{.level::cache_hint}{.ignore_oob}
                          [dstMem], [srcMem], size{, ignoreBytesLeft, ignoreBytesRight}, [mbar] {, cache_policy}

    .sem =                  { .weak }
    .dst =                  { .shared::cta }
    .src =                  { .global }
    .completion_mechanism = { .mbarrier::complete_tx::bytes{.report_mechanism} }
    .level::cache_hint =    { .L2::cache_hint }
    .report_mechanism =     { .mbarrier::report::disabled,
                              .mbarrier::report::validity::per_16bytes::80000000,
                              .mbarrier::report::validity::per_16bytes::8000,
                              .mbarrier::report::validity::per_16bytes::80,
                              .mbarrier::report::validity::per_16bytes::8,
                              .mbarrier::report::validity::per_element::ff
                            }

    cp.async.bulk.sem.scope.dst.src.completion_mechanism{.level::cache_hint}{.ignore_oob}.type
                          [dstMem], [srcMem], size{, ignoreBytesLeft, ignoreBytesRight}, [mbar] {, cache_policy};

    .sem =                  { .relaxed }
    .scope =                { .cta, .cluster, .gpu, .sys }
    .dst =                  { .shared::cta }
    .src =                  { .global }
    .completion_mechanism = { .mbarrier::complete_tx::bytes{.report_mechanism} }
    .level::cache_hint =    { .L2::cache_hint }
    .type =                 { .b128 }
    .report_mechanism =     { .mbarrier::report::disabled,
                              .mbarrier::report::validity::per_16bytes::80000000,
                              .mbarrier::report::validity::per_16bytes::8000,
                              .mbarrier::report::validity::per_16bytes::80,
                              .mbarrier::report::validity::per_16bytes::8,
                              .mbarrier::report::validity::per_element::ff
                            }

    cp.async.bulk{.sem}.dst.src.completion_mechanism{.multicast}{.level::cache_hint}
                          [dstMem], [srcMem], size, [mbar] {, ctaMask} {, cache_policy}

    .sem =                  { .weak }
    .dst =                  { .shared::cluster }
    .src =                  { .global }
    .completion_mechanism = { .mbarrier::complete_tx::bytes{.report_mechanism} }
    .level::cache_hint =    { .L2::cache_hint }
    .multicast =            { .multicast::cluster{::16b, ::32b} }
    .report_mechanism =     { .mbarrier::report::disabled,
                              .mbarrier::report::validity::per_16bytes::80000000,
                              .mbarrier::report::validity::per_16bytes::8000,
                              .mbarrier::report::validity::per_16bytes::80,
                              .mbarrier::report::validity::per_16bytes::8,
                              .mbarrier::report::validity::per_element::ff
                            }

    cp.async.bulk.sem.scope.dst.src.completion_mechanism{.multicast}{.level::cache_hint}.type
                          [dstMem], [srcMem], size, [mbar] {, ctaMask} {, cache_policy};

    .sem =                  { .relaxed }
    .scope =                { .cta, .cluster, .gpu, .sys }
    .dst =                  { .shared::cluster }
    .src =                  { .global }
    .completion_mechanism = { .mbarrier::complete_tx::bytes{.report_mechanism} }
    .level::cache_hint =    { .L2::cache_hint }
    .type =                 { .b128 }
    .multicast =            { .multicast::cluster{::16b, ::32b} }
    .report_mechanism =     { .mbarrier::report::disabled,
                              .mbarrier::report::validity::per_16bytes::80000000,
                              .mbarrier::report::validity::per_16bytes::8000,
                              .mbarrier::report::validity::per_16bytes::80,
                              .mbarrier::report::validity::per_16bytes::8,
                              .mbarrier::report::validity::per_element::ff
                            }

    cp.async.bulk{.sem}.dst.src.completion_mechanism [dstMem], [srcMem], size, [mbar]

    .sem =                  { .weak }
    .dst =                  { .shared::cluster }
    .src =                  { .shared::cta }
    .completion_mechanism = { .mbarrier::complete_tx::bytes }

    cp.async.bulk.sem.scope.dst.src.completion_mechanism.type [dstMem], [srcMem], size, [mbar];

    .sem =                  { .relaxed }
    .scope =                { .cta, .cluster }
    .dst =                  { .shared::cluster }
    .src =                  { .shared::cta }
    .completion_mechanism = { .mbarrier::complete_tx::bytes }
    .type =                 { .b128 }

    cp.async.bulk{.sem}.dst.src.completion_mechanism{.level::cache_hint}{.cp_mask}
                          [dstMem], [srcMem], size {, cache_policy} {, byteMask}

    .sem =                  { .weak }
    .dst =                  { .global }
    .src =                  { .shared::cta }
    .completion_mechanism = { .bulk_group }
    .level::cache_hint =    { .L2::cache_hint }

    cp.async.bulk.sem.scope.dst.src.completion_mechanism{.level::cache_hint}{.cp_mask}.type
                          [dstMem], [srcMem], size {, cache_policy} {, byteMask};

    .sem =                  { .relaxed }
    .scope =                { .cta, .cluster, .gpu, .sys }
    .dst =                  { .global }
    .src =                  { .shared::cta }
    .completion_mechanism = { .bulk_group }
    .level::cache_hint =    { .L2::cache_hint }
    .type =                 { .b128 }

    where {
        family CpAsyncBulkForm;
    }
}
