//! `prefetch` and `prefetchu`, from section 9.7.10.16 of the manual.

crate::ptx_instruction! {
    prefetch{.space}.level                            [a];  as Prefetch
    prefetch{.global}.level::prefetch_size.valid_addr [a];  as PrefetchValidAddr
    prefetch.global.level::eviction_priority          [a];  as PrefetchEvict

    prefetchu.L1  [a];  as Prefetchu

    prefetch{.tensormap_space}.tensormap [a];  as PrefetchTensormap

    .space =                    { .global, .local };
    .level =                    { .L1, .L2 };
    .level::prefetch_size =     { .L1::32B };
    .level::eviction_priority = { .L2::evict_last, .L2::evict_normal };
    .tensormap_space =          { .const, .param };

    // Beyond the manual: `.valid_addr` beside another kind of prefetch.
    prefetch{.global}.kind.level::prefetch_size.valid_addr [a];  as PrefetchKindValidAddr

    .kind = { .L1, .L2, .L2::evict_last, .L2::evict_normal, .tensormap };

    /// Brings the line at an address, or a tensor map, into a cache.
    where {
        strict;

        since ptx 2.0, sm_20;
        since ptx 7.4, sm_80 if .level::eviction_priority;
        since ptx 8.0, sm_90 if .tensormap;
        since ptx 9.4, sm_90 if .valid_addr;

        forbid .tensormap & .global;

        a: .u32 | .u64 if .tensormap;
        a: not .local not .shared if Prefetchu;
        untouched a;
        // Unlike other prefetches, this one needs a byte that is valid.
        load a bytes 1 if .valid_addr;
        run crate::run::define::no_effect;

        // Beyond the manual: an eviction priority for a generic address.
        optional .global if PrefetchEvict;
        // `ptxas` overlooks this.
        tolerate PrefetchKindValidAddr;
    }
}
