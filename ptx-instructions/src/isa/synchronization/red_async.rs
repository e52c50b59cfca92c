//! `red.async`, from section 9.7.15.7 of the manual.

#[cfg(feature = "run")]
use crate::{
    isa::common::{
        atomic::atomic,
        delivery::{Destination, Reduction, payload_of},
    },
    run::define::*,
};

crate::ptx_instruction! {
    red.async.sem.scope{.ss}.completion_mechanism.op.type [a], b, [mbar];  as RedAsyncIncDec

    .sem  =                 { .relaxed };
    .scope =                { .cluster };
    .ss   =                 { .shared::cluster };
    .op   =                 { .inc, .dec };
    .type =                 { .u32 };
    .completion_mechanism = { .mbarrier::complete_tx::bytes };

    red.async.sem.scope{.ss}.completion_mechanism.op.type [a], b, [mbar];  as RedAsyncMinMax

    .sem  = { .relaxed };
    .scope = { .cluster };
    .ss   = { .shared::cluster };
    .op   = { .min, .max };
    .type = { .u32, .s32 };
    .completion_mechanism = { .mbarrier::complete_tx::bytes };

    red.async.sem.scope{.ss}.completion_mechanism.op.type [a], b, [mbar];  as RedAsyncBitwise

    .sem  = { .relaxed };
    .scope = { .cluster };
    .ss   = { .shared::cluster };
    .op   = { .and, .or, .xor };
    .type = { .b32 };
    .completion_mechanism = { .mbarrier::complete_tx::bytes };

    red.async.sem.scope{.ss}.completion_mechanism.add.type [a], b, [mbar];  as RedAsyncAdd

    .sem  = { .relaxed };
    .scope = { .cluster };
    .ss   = { .shared::cluster };
    .type = { .u32, .s32, .u64 };
    .completion_mechanism = { .mbarrier::complete_tx::bytes };

    red.async{.mmio}.sem.scope{.ss}.add.type [a], b;  as RedAsyncRelease

    .sem  = { .release };
    .scope = { .gpu, .sys };
    .ss   = { .global };
    .type = { .u32, .s32, .u64, .s64 };

    // Beyond the manual: every operation and order without a barrier.
    red.async{.mmio}.sem.scope{.ss}{.completion_mechanism}.op.type [a], b;  as RedAsyncNoBarrier

    .sem   = { .relaxed, .release };
    .scope = { .cluster, .gpu, .sys };
    .ss    = { .global, .shared::cluster };
    .op    = { .inc, .dec, .min, .max, .and, .or, .xor, .add };
    .type  = { .b32, .u32, .s32, .u64, .s64 };

    /// Starts an atomic change of a value in memory, which can signal an `mbarrier`.
    where {
        strict;
        opcode red.async;

        since ptx 8.1, sm_90;
        since ptx 8.7, sm_100 if .release | .global;

        require .release & .sys if .mmio;
        if RedAsyncNoBarrier {
            require .type = .b32 if .and | .or | .xor;
            require .type = .u32 if .inc | .dec;
            require .type in { .u32, .s32 } if .min | .max;
            forbid .add & .b32;
            require .completion_mechanism & .relaxed if .cluster;
            require .cluster if .completion_mechanism | .shared::cluster;
            forbid .cluster & .global;
        }

        a: .u32 | .u64;
        mbar: .u32 | .u64 if !.ss;
        modify a;
        modify mbar bytes 8;
        implies .release, .cluster for mbar;
        run compute;

        // Beyond the manual: a signed 64-bit sum.
        also .type = { .s64 } if RedAsyncAdd;
        // `ptxas` overlooks this.
        tolerate RedAsyncNoBarrier;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    if head.optional("mbar").is_none() {
        return if head.has(".release") {
            atomic(head)
        } else {
            Err("the manual does not say when this form is complete".into())
        };
    }
    let (destination, value) = (Destination::new(head, head.access("a")?)?, head.operand("b")?);
    let reduction = Reduction::new(head, head.type_at(0)?)?;
    Ok(Operation::per_lane(move |warp, lane| {
        let (payload, size) = (payload_of(warp, value, lane), 4 * value.rows());
        let delivery = destination.start(warp, lane, size)?;
        delivery.finish(warp, size, |warp, access, to| {
            reduction.apply(warp, access, lane, to, &payload, 0..size)
        })
    }))
}
