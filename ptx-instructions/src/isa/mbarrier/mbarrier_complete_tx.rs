//! `mbarrier.complete_tx`, from section 9.7.15.16.15 of the manual.

#[cfg(feature = "run")]
use crate::{isa::common::mbarrier::count_bytes, run::define::*};

crate::ptx_instruction! {
    mbarrier.complete_tx{.sem.scope}{.space}.b64 [addr], txCount;  as MbarrierCompleteTx

    .sem   = { .relaxed }
    .scope = { .cta, .cluster }
    .space = { .shared{::cta} }

    mbarrier.complete_tx{.sem.scope}{.space}{.multicast}.b64 [addr], txCount {, ctaMask};  as MbarrierCompleteTxCluster

    .sem      = { .relaxed }
    .scope    = { .cta, .cluster }
    .space    = { .shared::cluster }
    .multicast = { .multicast::cluster::32b }

    /// Tells an `mbarrier` that some bytes of asynchronous work are done.
    where {
        opcode mbarrier.complete_tx;
        like mbarrier_expect_tx;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    count_bytes(head, -1)
}
