//! `cp.async.bulk.prefetch`, from section 9.7.10.28.4.3 of the manual.

crate::ptx_instruction! {
    cp.async.bulk.prefetch.L2.src{.level::cache_hint}         [srcMem], size {, cache_policy};
    cp.async.bulk.prefetch.L2.src{.level::eviction_priority}  [srcMem], size;

    .src =                { .global }
    .level::cache_hint =  { .L2::cache_hint }
    .level::eviction_priority = { .L2::evict_last }

    where {
        family CpAsyncBulkPrefetchForm;
    }
}
