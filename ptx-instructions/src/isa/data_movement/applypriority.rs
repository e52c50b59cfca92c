//! `applypriority`, from section 9.7.10.17 of the manual.

crate::ptx_instruction! {
    applypriority{.global}.level::eviction_priority  [a], size;

    .level::eviction_priority = { .L2::evict_normal };

    where {
        family ApplypriorityForm;
        name Applypriority;

        since ptx 7.4, sm_80;

        size: .u32 not register in { 128 };
        a: not element;
        untouched a;
        impure;
    }
}
