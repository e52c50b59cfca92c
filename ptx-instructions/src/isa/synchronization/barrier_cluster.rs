//! `barrier.cluster`, from section 9.7.15.3 of the manual.

crate::ptx_instruction! {
    barrier.cluster.arrive{.sem}{.aligned};
    barrier.cluster.wait{.acquire}{.aligned};

    .sem = {.release, .relaxed}

    where {
        family BarrierClusterForm;
        name BarrierClusterArrive;
        name BarrierClusterWait;
        opcode barrier.cluster.arrive, barrier.cluster.wait;

        since ptx 7.8, sm_90;
        since ptx 8.0 if .sem | .acquire;

        barrier;
        together cluster;
        implies .release if .arrive;
        implies .acquire if .wait;
    }
}
