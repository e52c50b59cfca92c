//! `cp.async.wait_group` and `cp.async.wait_all`, from section 9.7.10.28.3.3 of the manual.

crate::ptx_instruction! {
    cp.async.wait_group N;
    cp.async.wait_all ;

    /// Waits for all `cp.async` copies of the thread, or for all but its newest groups.
    where {
        opcode cp.async.wait_group, cp.async.wait_all;
        since ptx 7.0, sm_80;
        N: .u32 only constant;
        wait for cp_async leaving N if .wait_group;
        wait for cp_async if .wait_all;
        run crate::run::define::commit_or_wait;
    }
}
