//! `clusterlaunchcontrol.try_cancel`, from section 9.7.15.18 of the manual.

#[cfg(feature = "run")]
use crate::{
    isa::common::delivery::{Destination, in_async_proxy},
    run::define::*,
};

crate::ptx_instruction! {
    clusterlaunchcontrol.try_cancel.async{.space}.completion_mechanism{.multicast::cluster::all}.b128 [addr], [mbar];  as ClusterlaunchcontrolTryCancel

    .completion_mechanism = { .mbarrier::complete_tx::bytes };
    .space = { .shared::cta };

    /// Asks to cancel a cluster that has not started, so that this one can do its work.
    where {
        strict;
        opcode clusterlaunchcontrol.try_cancel.async;

        since ptx 8.6, sm_100;
        since sm_100f | sm_110f | sm_120f if .multicast::cluster::all;

        store addr;
        modify mbar bytes 8;
        store addr in .shared::cluster if .space & .multicast::cluster::all;
        modify mbar in .shared::cluster bytes 8 if .space & .multicast::cluster::all;
        implies .release, .cluster for mbar;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    let destination = Destination::new(head, in_async_proxy(head, "addr")?)?;
    Ok(Operation::per_lane(move |warp, lane| {
        let delivery = destination.start(warp, lane, 16)?;
        // The response is the position of the first block, and then whether there is one.
        let words = warp.cancel_cluster().map_or([0; 4], |first| [first.x, first.y, first.z, 1]);
        let response = words.map(u32::to_le_bytes);
        delivery.finish(warp, 16, |warp, access, to| {
            warp.write(access, lane, to, response.as_flattened(), true)
        })
    }))
}
