//! `barrier.cluster`, from section 9.7.15.3 of the manual.

crate::ptx_instruction! {
    barrier.cluster.arrive{.sem}{.aligned};
    barrier.cluster.wait{.acquire}{.aligned};

    .sem = {.release, .relaxed}

    where {
        family BarrierClusterForm;
    }
}
