//! `mbarrier.pending_count`, from section 9.7.15.16.20 of the manual.

crate::ptx_instruction! {
    mbarrier.pending_count{.layout}.b64 count, state;

    .layout = { .layout::v0 }

    where {
        family MbarrierPendingCountForm;
    }
}
