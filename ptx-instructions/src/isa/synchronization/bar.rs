//! `bar` and `barrier`, from section 9.7.15.1 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    barrier{.cta}.sync{.aligned}      a{, b};  as BarrierSync
    barrier{.cta}.arrive{.aligned}    a, b;    as BarrierArrive

    barrier{.cta}.red.popc{.aligned}.u32  d, a{, b}, {!}c;  as BarrierRedPopc
    barrier{.cta}.red.op{.aligned}.pred   p, a{, b}, {!}c;  as BarrierRedOp

    bar{.cta}.sync      a{, b};  as BarSync
    bar{.cta}.arrive    a, b;    as BarArrive

    bar{.cta}.red.popc.u32  d, a{, b}, {!}c;  as BarRedPopc
    bar{.cta}.red.op.pred   p, a{, b}, {!}c;  as BarRedOp

    .op = { .and, .or };

    /// Arrives or waits at a numbered barrier of the CTA, and can reduce a predicate there.
    where {
        strict;

        opcode barrier.cta, barrier.cta.arrive, barrier.cta.red;
        opcode bar.cta, bar.cta.arrive, bar.cta.red;

        since ptx 2.0, sm_20 if .arrive | .red;
        since ptx 6.0, sm_30 if barrier | .all | .any;
        since ptx 7.8, sm_20 if .cta;

        forbid .cta & (.all | .any);
        forbid b > -32 & b / 32 * 32 != b "the number of threads is a multiple of 32";
        forbid .arrive & b = 0 "`.arrive` needs a number of threads above 0";

        a, b: .u32 not function;
        a: in 0..=15;

        barrier;
        together cta of b;
        computes reduce(c) if .red;
        implies .cta;
        implies .acq_rel if !.arrive;
        implies .release if .arrive;
        implies .aligned if bar;
        run compute;

        // Beyond the manual: `.all` and `.any`.
        tolerate {.all, .any} if BarSync;
        rename .all as .mode;
        tolerate {.any} if BarArrive | BarRedPopc | BarRedOp;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    let (barrier, threads, vote) = (head.operand("a")?, head.optional("b"), head.optional("c"));
    let (waits, result, operation) =
        (!head.has(".arrive"), head.outputs().next(), head.modifier(".op"));
    let arrive = Operation::effect(move |warp| {
        let ayes = vote.map_or(0, |vote| warp.operands().row(vote, 0).mask());
        let (barrier, threads) =
            (warp.first_value(barrier), threads.map(|it| warp.first_value(it)));
        warp.arrive(Arrival { barrier, threads, waits, ayes })
    });
    Ok(arrive.then(Operation::effect(move |warp| {
        let Votes { ayes, threads } = warp.pass_barrier()?;
        let value = match operation {
            Some(".and") => (ayes == threads).into(),
            Some(_) => (ayes > 0).into(),
            None => ayes,
        };
        result
            .into_iter()
            .for_each(|result| warp.operands().set_row(result, 0, &Row::splat(value)));
        Ok(())
    })))
}
