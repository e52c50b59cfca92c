//! `cp.async.bulk.prefetch`, from section 9.7.10.28.4.3 of the manual.

crate::ptx_instruction! {
    cp.async.bulk.prefetch.L2.src{.level::cache_hint}         [srcMem], size {, cache_policy};  as CpAsyncBulkPrefetch
    cp.async.bulk.prefetch.L2.src{.level::eviction_priority}  [srcMem], size;  as CpAsyncBulkPrefetchEvict

    .src =                { .global }
    .level::cache_hint =  { .L2::cache_hint }
    .level::eviction_priority = { .L2::evict_last }

    /// Starts to bring a range of global memory into the L2 cache.
    where {
        strict;
        opcode cp.async.bulk.prefetch;
        match cache_policy iff .level::cache_hint;

        since ptx 8.0, sm_90;
        since ptx 9.4, sm_107f if .level::eviction_priority;

        size: .u32 in 0..=1048560 step 16;
        cache_policy: .u64;
        untouched srcMem bytes size;
        align srcMem to 16;
        impure;
        run crate::run::define::no_effect;
    }
}
