//! `cp.async.bulk.commit_group`, from section 9.7.10.28.6.1 of the manual.

crate::ptx_instruction! {
    cp.async.bulk.commit_group;

    /// Closes the thread's pending bulk operations into a group that can be awaited.
    where {
        opcode cp.async.bulk.commit_group;
        since ptx 8.0, sm_90;
        commit bulk;
        run crate::run::define::commit_or_wait;
    }
}
