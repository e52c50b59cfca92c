//! `cp.reduce.async.bulk`, from section 9.7.10.28.4.2 of the manual.

#[cfg(feature = "run")]
use crate::{
    isa::common::delivery::{Destination, Reduction, bulk_size, in_async_proxy},
    run::define::*,
};

crate::ptx_instruction! {
    cp.reduce.async.bulk{.sem.scope}.dst.src.completion_mechanism.redOp.type
                  [dstMem], [srcMem], size, [mbar];  as CpReduceAsyncBulkToCluster

    .sem =                  { .relaxed }
    .scope =                { .cta, .cluster }
    .dst =                  { .shared::cluster }
    .src =                  { .shared::cta }
    .completion_mechanism = { .mbarrier::complete_tx::bytes }
    .redOp=                 { .and, .or, .xor,
                              .add, .inc, .dec,
                              .min, .max }
    .type =                 { .b32, .u32, .s32, .b64, .u64 }

    cp.reduce.async.bulk{.sem.scope}.dst.src.completion_mechanism{.level::cache_hint}.redOp.type
                   [dstMem], [srcMem], size{, cache_policy};  as CpReduceAsyncBulkToGlobal

    .sem =                  { .relaxed }
    .scope =                { .cta, .cluster, .gpu, .sys }
    .dst =                  { .global      }
    .src =                  { .shared::cta }
    .completion_mechanism = { .bulk_group }
    .level::cache_hint    = { .L2::cache_hint }
    .redOp=                 { .and, .or, .xor,
                              .add, .inc, .dec,
                              .min, .max }
    .type =                 { .f16, .bf16, .b32, .u32, .s32, .b64, .u64, .s64, .f32, .f64 }

    cp.reduce.async.bulk{.sem.scope}.dst.src.completion_mechanism{.level::cache_hint}.add.noftz.type
                   [dstMem], [srcMem], size{, cache_policy};  as CpReduceAsyncBulkAddNoftz

    .sem =                  { .relaxed }
    .scope =                { .cta, .cluster, .gpu, .sys }
    .dst  =                 { .global }
    .src  =                 { .shared::cta }
    .completion_mechanism = { .bulk_group }
    .type =                 { .f16, .bf16, .f32 }

    /// Starts to combine a range of shared memory, element by element, into other memory.
    where {
        strict;
        opcode cp.reduce.async.bulk;
        match cache_policy iff .level::cache_hint;

        since ptx 8.0, sm_90;
        since ptx 9.3 if .sem;
        since ptx 9.4 if .noftz & .f32;

        require .type is bits iff .and | .or | .xor;
        require .u32 if .inc | .dec;
        forbid .add & .s64;
        require .noftz if .add & .type in { .f16, .bf16 };
        forbid .type in { .f32, .f64 } & (.min | .max);
        require .add if .shared::cluster & .type in { .b64, .u64 };

        size: .u32 in 0..=1048560 step 16;
        cache_policy: .u64;
        modify dstMem in .dst bytes size;
        load srcMem in .src bytes size;
        modify mbar in .dst bytes 8;
        align dstMem, srcMem to 16;
        implies .relaxed, .sys;
        implies .weak for srcMem;
        implies .release, .cluster for mbar;
        join bulk if .bulk_group;
        async_proxy;
        run compute;

        // As the last operand, `ptxas` lets a cache policy stand for the barrier.
        mbar: or bare;
        mbar: .u64 or bare or integer not function not variable if mbar is bare;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    let (destination, source) =
        (Destination::new(head, in_async_proxy(head, "dstMem")?)?, in_async_proxy(head, "srcMem")?);
    let (size, reduction) = (head.operand("size")?, Reduction::new(head, head.type_at(0)?)?);
    Ok(Operation::per_lane(move |warp, lane| {
        let (size, mut payload) = (bulk_size(warp, size, lane, 16)?, Payload::default());
        let delivery = destination.start(warp, lane, size)?;
        let from = warp.value(source.address, lane);
        warp.fetch(&delivery.source(&source), lane, from, size, &mut payload)?;
        delivery.finish(warp, size, |warp, access, to| {
            reduction.apply(warp, access, lane, to, &payload, 0..size)
        })
    }))
}
