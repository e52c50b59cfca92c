//! `tensormap.query`, which the manual does not describe.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    // Beyond the manual: the whole instruction.
    tensormap.query.alloc_class_large{.ss}.b1024  p, [addr];  as TensormapQueryAllocClassLarge

    .ss = { .global, .shared::cta, .const, .param, .param::entry }

    /// Tests a property of a tensor map.
    where {
        strict;
        opcode tensormap.query.alloc_class_large;

        since ptx 9.5, sm_90a | sm_100f | sm_110f | sm_120f;

        p: .pred;
        addr: .u64;
        load addr bytes 128;
        pure;
        align addr to 64;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(_: &Head<'_>) -> Defined {
    Err("the manual does not describe it".into())
}
