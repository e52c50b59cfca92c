//! `wgmma.commit_group`, from section 9.7.17.7.2 of the manual.

crate::ptx_instruction! {
    wgmma.commit_group.sync.aligned;

    where {
        family WgmmaCommitGroupForm;
    }
}
