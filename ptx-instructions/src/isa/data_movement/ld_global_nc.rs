//! `ld.global.nc`, from section 9.7.10.9 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    ld.global{.cop}.nc{.level::cache_hint}{.level::prefetch_size}.type                 d, [a]{, cache-policy};  as LdGlobalNc
    ld.global{.cop}.nc{.level::cache_hint}{.level::prefetch_size}.vec.type             d, [a]{, cache-policy};  as LdGlobalNcVec

    ld.global.nc{.level1::eviction_priority}{.level2::eviction_priority}{.level::cache_hint}{.level::prefetch_size}.type      d, [a]{, cache-policy};  as LdGlobalNcEvict
    ld.global.nc{.level1::eviction_priority}{.level2::eviction_priority}{.level::cache_hint}{.level::prefetch_size}.vec.type  d, [a]{, cache-policy};  as LdGlobalNcEvictVec

    .cop  =                     { .ca, .cg, .cs };
    .level1::eviction_priority = { .L1::evict_normal, .L1::evict_unchanged,
                                   .L1::evict_first, .L1::evict_last, .L1::no_allocate};
    .level2::eviction_priority = {.L2::evict_normal, .L2::evict_first, .L2::evict_last};
    .level::cache_hint =        { .L2::cache_hint };
    .level::prefetch_size =     { .L2::64B, .L2::128B, .L2::256B }
    .vec  =                     { .v2, .v4, .v8 };
    .type =                     { .b8, .b16, .b32, .b64, .b128,
                                  .u8, .u16, .u32, .u64,
                                  .s8, .s16, .s32, .s64,
                                  .f32, .f64 };

    // Beyond the manual: an `.L2` priority beside a cache operator, and the read-only proxy.
    ld.global.cop.nc.level2::eviction_priority{.level::cache_hint}{.level::prefetch_size}.vec.type
        d, [a]{, cache-policy};                                                   as LdGlobalNcCopEvictVec
    ld.global.nc{.level2::eviction_priority}{.vec}.type.proxy::readonly  d, [a];  as LdGlobalNcReadonly

    /// Loads from global memory through the read-only cache, which is not kept coherent.
    where {
        like ld;
        since ptx 3.1, sm_32;
        require cache-policy iff .level::cache_hint;
        cache-policy: .u64 not function;
        run compute;

        // Beyond the manual: one more prefetch size, and `.unified`.
        tolerate .level::prefetch_size = { .L1::32B };
        expand a = [a]{.unified};
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    load(head, "d", Access { is_noncoherent: true, ..head.access("a")? })
}
