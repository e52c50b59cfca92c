//! `st`, from section 9.7.10.11 of the manual.

crate::ptx_instruction! {
    st{.weak}{.ss}{.cop}{.level::cache_hint}{.vec}.type   [a], b{, cache_policy};
    st{.weak}{.ss}{.level1::eviction_priority}{.level2::eviction_priority}{.level::cache_hint}{.vec}.type
                                                          [a], b{, cache_policy};
    st.volatile{.ss}{.vec}.type                           [a], b;
    st.relaxed.scope{.ss}{.level1::eviction_priority}{.level2::eviction_priority}{.level::cache_hint}{.vec}.type
                                                          [a], b{, cache_policy};
    st.release.scope{.ss}{.level1::eviction_priority}{.level2::eviction_priority}{.level::cache_hint}{.vec}.type
                                                          [a], b{, cache_policy};
    st.mmio.sem.sys{.global}.type         [a], b;

    .ss =                       { .global, .local, .param{::func}, .shared{::cta, ::cluster} };
    .sem =                      { .release, .relaxed };
    .level1::eviction_priority = { .L1::evict_normal, .L1::evict_unchanged,
                                   .L1::evict_first, .L1::evict_last, .L1::no_allocate };
    .level2::eviction_priority = { .L2::evict_normal, .L2::evict_first, .L2::evict_last };
    .level::cache_hint =        { .L2::cache_hint };
    .cop =                      { .wb, .cg, .cs, .wt };
    .sem =                      { .relaxed, .release };
    .scope =                    { .cta, .cluster, .gpu, .sys };
    .vec =                      { .v2, .v4, .v8 };
    .type =                     { .b8, .b16, .b32, .b64, .b128,
                                  .u8, .u16, .u32, .u64,
                                  .s8, .s16, .s32, .s64,
                                  .f32, .f64 };

    // Beyond the manual: an `.L2` priority beside other modifiers.
    st{.weak}{.ss}.cop.level2::eviction_priority{.level::cache_hint}.vec.type
        [a], b{, cache_policy};
    st.volatile{.ss}.level2::eviction_priority.vec.type  [a], b;

    where {
        /// Stores a value or a vector to memory.
        family StForm;
        deny warnings;
        name St for st{.cop}.type;
        name StEvict for st{.level1::eviction_priority}.type;
        name StVolatile for st.volatile.type;
        name StRelaxed for st.relaxed.scope.type;
        name StRelease for st.release.scope.type;
        name StMmio for st.mmio.sem.sys.type;
        name StCopEvict for st.cop.level2::eviction_priority.vec.type;
        name StVolatileEvict for st.volatile.level2::eviction_priority.vec.type;
        // The manual prints `.sem` twice.
        allow repeated_definition;

        since ptx 1.1 if .volatile;
        since ptx 2.0, sm_20 if !space[0] | .cop | .param;
        since ptx 6.0, sm_70 if .weak | .relaxed | .release;
        since ptx 7.4, sm_70 if .level1::eviction_priority;
        since ptx 7.4, sm_80 if .level::cache_hint;
        since ptx 7.8 if .shared::cta;
        since ptx 7.8, sm_90 if .cluster | .shared::cluster;
        since ptx 8.2, sm_70 if .mmio;
        since ptx 8.3, sm_20 if .param::func;
        since ptx 8.3, sm_70 if .b128;
        since ptx 8.4 if .b128 & .sys;
        since ptx 8.8, sm_100 if .vec * bits(.type) = 256;
        since ptx 9.1 if .volatile & .local;
        since ptx 9.3 if .mmio & .release;

        forbid .vec * bits(.type) > 256 "a vector has at most 256 bits";
        forbid .vec & .b128;
        require .vec * bits(.type) = 256 "an `.L2` eviction priority needs a vector of 256 bits"
            if .level2::eviction_priority;
        require cache_policy if .level::cache_hint;
        require .level::cache_hint if cache_policy;
        if .ss & !.global {
            forbid .level1::eviction_priority | .level::cache_hint;
            forbid .vec * bits(.type) = 256 "a 256-bit vector needs `.global` or generic memory";
        }
        forbid .local & .scope;
        if .param | .param::func {
            forbid .volatile | .scope;
            forbid a is kernel_parameter | a is function_parameter & a is .param
                "an input parameter is read-only";
            forbid guarded & a is call_parameter "an access to a call's parameter takes no guard";
        }
        forbid .param::func & in_kernel & !(a is call_parameter)
            "in a kernel, `.param::func` needs the name of a call's parameter";

        b: .vec of .type or wider or braces;
        b: or sink if .vec * bits(.type) = 256;
        cache_policy: .u64 not function;
        store a;
    }
}
