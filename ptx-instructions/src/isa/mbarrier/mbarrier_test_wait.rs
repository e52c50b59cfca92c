//! `mbarrier.test_wait` and `mbarrier.try_wait`, from section 9.7.15.16.19 of the manual.

#[cfg(feature = "run")]
use crate::{isa::common::mbarrier::alike, run::define::*};

crate::ptx_instruction! {
    mbarrier.test_wait{.phase_type::primary}{.sem.scope}{.ss}.b64      waitComplete, [addr], state;  as MbarrierTestWait

    mbarrier.test_wait.phase_type::primary{.sem}{.scope}{.ss}.b64      waitComplete|reportPredicate
                                                                       {, reportValue}, [addr], state;  as MbarrierTestWaitReport

    mbarrier.test_wait.parity{.phase_type}{.sem.scope}{.ss}.b64        waitComplete, [addr], phaseParity;  as MbarrierTestWaitParity

    mbarrier.test_wait.parity.phase_type::primary{.sem}{.scope}{.ss}.b64  waitComplete|reportPredicate
                                                                          {, reportValue}, [addr], phaseParity;  as MbarrierTestWaitParityReport

    mbarrier.try_wait{.phase_type::primary}{.sem.scope}{.ss}.b64      waitComplete, [addr], state {, timeHint};  as MbarrierTryWait

    mbarrier.try_wait.phase_type::primary{.sem}{.scope}{.ss}.b64      waitComplete|reportPredicate {, reportValue},
                                                                      [addr], state {, timeHint};  as MbarrierTryWaitReport

    mbarrier.try_wait.parity{.phase_type}{.sem.scope}{.ss}.b64            waitComplete, [addr], phaseParity {, timeHint};  as MbarrierTryWaitParity

    mbarrier.try_wait.parity.phase_type::primary{.sem}{.scope}{.ss}.b64   waitComplete|reportPredicate {, reportValue},
                                                                          [addr], phaseParity {, timeHint};  as MbarrierTryWaitParityReport

    .ss   = { .shared{::cta} }
    .sem   = { .acquire, .relaxed }
    .scope = { .cta, .cluster }
    .phase_type = { .phase_type::primary, .phase_type::conditional }

    /// Tests, or waits a while to see, whether a phase of an `mbarrier` is complete.
    where {
        strict;

        opcode mbarrier.test_wait, mbarrier.test_wait.parity;
        opcode mbarrier.try_wait, mbarrier.try_wait.parity;

        since ptx 7.0, sm_80;
        since ptx 7.1 if .parity;
        since ptx 7.8 if .shared::cta;
        since ptx 7.8, sm_90 if .try_wait;
        since ptx 8.0 if .sem;
        since sm_90 if .cluster;
        since ptx 8.6, sm_90 if .relaxed;
        since ptx 9.3, sm_90 if .phase_type::primary | .phase_type::conditional;

        require .scope iff .sem;

        write waitComplete, reportValue;
        waitComplete: .pred;
        reportValue: .b8;
        addr: not .global not .local not special;
        state: .u64;
        phaseParity, timeHint: .u32;
        phaseParity: in 0..=1 if !reportValue;
        load addr;
        barrier;
        implies .acquire, .cta;
        run compute;

        // Beyond the manual: a report's value without its predicate.
        optional reportPredicate;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    let (access, result) = (head.access("addr")?, head.operand("waitComplete")?);
    // An arrival puts the phase in the high word of its state. As on a GPU, only its parity counts.
    let (phase, bit) = if head.has(".parity") {
        (head.operand("phaseParity")?, 0)
    } else {
        (head.operand("state")?, 32)
    };
    // No instruction that the runner supports makes a report, so both phase types behave alike.
    let reports = ["reportPredicate", "reportValue"].map(|name| head.optional(name));
    Ok(Operation::effect(move |warp| {
        let (mut left, mut complete) = (warp.lanes(), 0);
        while let Some((lanes, (address, parity))) = alike(&mut left, |lane| {
            (warp.value(access.address, lane), warp.value(phase, lane) >> bit & 1 != 0)
        }) {
            complete |=
                if warp.test_mbarrier(&access, lanes, address, parity)? { lanes } else { 0 };
        }
        warp.operands().set_row(result, 0, &Row::from_fn(|lane| complete >> lane & 1));
        reports
            .iter()
            .flatten()
            .for_each(|&report| warp.operands().set_row(report, 0, &Row::splat(0)));
        Ok(())
    }))
}
