//! `mbarrier.arrive`, from section 9.7.15.16.16 of the manual.

#[cfg(feature = "run")]
use crate::{isa::common::mbarrier::arrive, run::define::*};

crate::ptx_instruction! {
    mbarrier.arrive{.sem.scope}{.shared{::cta}}.b64                         state, [addr]{, count};  as MbarrierArrive
    mbarrier.arrive{.sem.scope}{.shared::cluster}{.multicast}.b64           _, [addr] {,count} {, ctaMask};  as MbarrierArriveCluster
    mbarrier.arrive.expect_tx{.sem.scope}{.shared{::cta}}.b64               state, [addr], txCount;  as MbarrierArriveExpectTx
    mbarrier.arrive.expect_tx{.sem.scope}{.shared::cluster}{.multicast}.b64 _, [addr], txCount {, ctaMask};  as MbarrierArriveExpectTxCluster
    mbarrier.arrive.noComplete{.release.cta}{.shared{::cta}}.b64            state, [addr], count;  as MbarrierArriveNoComplete

    .sem   = { .release, .relaxed }
    .scope = { .cta, .cluster }
    .multicast = { .multicast::cluster::32b }

    /// Arrives at an `mbarrier`.
    where {
        opcode mbarrier.arrive, mbarrier.arrive.expect_tx;
        like mbarrier_arrive_drop;
        since ptx 7.1 if state is sink;
        txCount: .u32;
        run compute;

        // Beyond the manual: a multicast to a generic address may name a register for its result.
        expand _ = state;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    arrive(head, "txCount", false)
}
