//! `clusterlaunchcontrol.try_cancel`, from section 9.7.15.18 of the manual.

crate::ptx_instruction! {
    clusterlaunchcontrol.try_cancel.async{.space}.completion_mechanism{.multicast::cluster::all}.b128 [addr], [mbar];

    .completion_mechanism = { .mbarrier::complete_tx::bytes };
    .space = { .shared::cta };

    where {
        family ClusterlaunchcontrolTryCancelForm;
    }
}
