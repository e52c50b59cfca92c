//! `wgmma.wait_group`, from section 9.7.17.7.3 of the manual.

crate::ptx_instruction! {
    wgmma.wait_group.sync.aligned N;

    where {
        family WgmmaWaitGroupForm;
    }
}
