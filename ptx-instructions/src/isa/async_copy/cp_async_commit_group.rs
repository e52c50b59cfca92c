//! `cp.async.commit_group`, from section 9.7.10.28.3.2 of the manual.

crate::ptx_instruction! {
    cp.async.commit_group ;

    /// Closes the thread's pending `cp.async` copies into a group that can be awaited.
    where {
        opcode cp.async.commit_group;
        since ptx 7.0, sm_80;
        commit cp_async;
        run crate::run::define::commit_or_wait;
    }
}
