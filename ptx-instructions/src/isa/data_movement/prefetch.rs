//! `prefetch` and `prefetchu`, from section 9.7.10.16 of the manual.

crate::ptx_instruction! {
    prefetch{.space}.level                            [a];
    prefetch{.global}.level::prefetch_size.valid_addr [a];
    prefetch.global.level::eviction_priority          [a];

    prefetchu.L1  [a];

    prefetch{.tensormap_space}.tensormap [a];

    .space =                    { .global, .local };
    .level =                    { .L1, .L2 };
    .level::prefetch_size =     { .L1::32B };
    .level::eviction_priority = { .L2::evict_last, .L2::evict_normal };
    .tensormap_space =          { .const, .param };

    where {
        family PrefetchForm;
    }
}
