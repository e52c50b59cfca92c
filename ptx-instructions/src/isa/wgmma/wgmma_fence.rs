//! `wgmma.fence`, from section 9.7.17.7.1 of the manual.

crate::ptx_instruction! {
    wgmma.fence.sync.aligned;

    where {
        family WgmmaFenceForm;
    }
}
