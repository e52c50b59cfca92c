//! `ld`, from section 9.7.10.8 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    ld{.weak}{.ss}{.cop}{.level::cache_hint}{.level::prefetch_size}{.vec}.type  d, [a]{.unified}{, cache_policy};  as Ld

    ld{.weak}{.ss}{.level1::eviction_priority}{.level2::eviction_priority}{.level::cache_hint}{.level::prefetch_size}{.vec}.type  d, [a]{.unified}{, cache_policy};  as LdEvict

    ld.volatile{.ss}{.level::prefetch_size}{.vec}.type  d, [a];  as LdVolatile

    ld.relaxed.scope{.ss}{.level1::eviction_priority}{.level2::eviction_priority}{.level::cache_hint}{.level::prefetch_size}{.vec}.type  d, [a]{, cache_policy};  as LdRelaxed

    ld.acquire.scope{.ss}{.level1::eviction_priority}{.level2::eviction_priority}{.level::cache_hint}{.level::prefetch_size}{.vec}.type  d, [a]{, cache_policy};  as LdAcquire

    ld.mmio.sem.sys{.global}.type  d, [a];  as LdMmio

    ld{.ss}.type.proxy::readonly d, [a];  as LdReadonly

    .ss =                       { .const, .global, .local, .param{::entry, ::func}, .shared{::cta, ::cluster} };
    .cop =                      { .ca, .cg, .cs, .lu, .cv };
    .sem =                      { .acquire, .relaxed };
    .level1::eviction_priority = { .L1::evict_normal, .L1::evict_unchanged,
                                   .L1::evict_first, .L1::evict_last, .L1::no_allocate };
    .level2::eviction_priority = {.L2::evict_normal, .L2::evict_first, .L2::evict_last};
    .level::cache_hint =        { .L2::cache_hint };
    .level::prefetch_size =     { .L2::64B, .L2::128B, .L2::256B }
    .scope =                    { .cta, .cluster, .gpu, .sys };
    .vec =                      { .v2, .v4, .v8 };
    .type =                     { .b8, .b16, .b32, .b64, .b128,
                                  .u8, .u16, .u32, .u64,
                                  .s8, .s16, .s32, .s64,
                                  .f32, .f64 };

    // Beyond the manual: an `.L2` priority beside other modifiers, and read-only vectors.
    ld{.weak}{.ss}.cop.level2::eviction_priority{.level::cache_hint}{.level::prefetch_size}.vec.type
        d, [a]{.unified}{, cache_policy};  as LdCopEvict
    ld.volatile{.ss}.level2::eviction_priority{.level::prefetch_size}.vec.type  d, [a]{.unified};  as LdVolatileEvict
    ld{.ss}{.level2::eviction_priority}.vec.type.proxy::readonly  d, [a]{.unified};  as LdReadonlyVec

    /// Loads a value or a vector from memory.
    where {
        since ptx 1.1 if .volatile;
        since ptx 2.0, sm_20 if !space[0] | .cop;
        since ptx 6.0, sm_70 if .weak | .relaxed | .acquire;
        since ptx 7.4, sm_70 if .level1::eviction_priority;
        since ptx 7.4, sm_75 if .level::prefetch_size;
        since ptx 7.4, sm_80 if .L2::256B | .level::cache_hint;
        since ptx 7.8 if .shared::cta;
        since ptx 7.8, sm_90 if .cluster | .shared::cluster;
        since ptx 8.2, sm_70 if .mmio;
        since ptx 8.3 if .param::entry | .param::func;
        since ptx 8.3, sm_70 if .b128;
        since ptx 8.4 if .b128 & .sys;
        since ptx 8.8, sm_100 if .vec * bits(.type) = 256;
        since ptx 9.1 if .volatile & .local;
        since ptx 9.3 if .mmio & .acquire;
        since ptx 9.4, sm_90 if .proxy::readonly;

        forbid .vec * bits(.type) > 256 "a vector has at most 256 bits";
        forbid .vec & .b128;
        require .vec * bits(.type) = 256 "an `.L2` eviction priority needs a vector of 256 bits"
            if .level2::eviction_priority;
        forbid .proxy::readonly & .b128;
        require cache_policy iff .level::cache_hint;
        if .ss & !.global {
            forbid .level1::eviction_priority | .level::cache_hint | .level::prefetch_size;
            forbid .proxy::readonly | .unified;
            forbid .vec * bits(.type) = 256 "a 256-bit vector needs `.global` or generic memory";
        }
        forbid .volatile | .scope if .ss in { .const, .param, .param::entry, .param::func };
        forbid .local & .scope;
        forbid a is variable & !(a is unified) "the variable lacks `.attribute(.unified(…))`"
            if .unified & !(a is element);
        if .ss in { .param, .param::entry, .param::func } {
            forbid a is return_parameter "a function cannot read its own result";
            forbid guarded & a is call_parameter "an access to a call's parameter takes no guard";
        }
        forbid .param::entry & a is call_parameter "a call's parameter is in `.param::func`";
        forbid .param::func & in_kernel & !(a is call_parameter)
            "in a kernel, `.param::func` needs the name of a call's parameter";

        d: .vec of .type or wider or braces;
        d: or sink if .vec;
        cache_policy: .u64 not function;
        load a;
        computes copy(a);
        pure;
        run compute;

        // Beyond the manual: the constant banks of old versions.
        also .ss = { .const[0], .const[1], .const[2], .const[3], .const[4], .const[5],
                     .const[6], .const[7], .const[8], .const[9], .const[10] } if Ld;
        if .ss in { .const[0], .const[1], .const[2], .const[3], .const[4], .const[5],
                    .const[6], .const[7], .const[8], .const[9], .const[10] } {
            since ptx 1.5 if !.const[0];
            forbid ptx 2.2 "constant banks were removed in PTX 2.2: write `.const`";
        }
        // Beyond the manual: one more prefetch size, and `.unified` in every form.
        tolerate .level::prefetch_size = { .L1::32B };
        expand a = [a]{.unified} if LdVolatile | LdRelaxed | LdAcquire | LdMmio | LdReadonly;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    load(head, "d", head.access("a")?)
}
