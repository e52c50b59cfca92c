//! `wgmma.commit_group`, from section 9.7.17.7.2 of the manual.

crate::ptx_instruction! {
    wgmma.commit_group.sync.aligned;  as WgmmaCommitGroup

    /// Closes the warpgroup's pending products into a group that can be awaited.
    where {
        opcode wgmma.commit_group;

        since ptx 8.0, sm_90a;

        commit wgmma;
        together warpgroup;
        implies .aligned;
        run crate::run::define::commit_or_wait;

        // Beyond the manual: no `.aligned`.
        optional .aligned;
    }
}
