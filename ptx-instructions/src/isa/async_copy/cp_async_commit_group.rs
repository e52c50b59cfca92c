//! `cp.async.commit_group`, from section 9.7.10.28.3.2 of the manual.

crate::ptx_instruction! {
    cp.async.commit_group ;

    where {
        family CpAsyncCommitGroupForm;
        name CpAsyncCommitGroup;
        opcode cp.async.commit_group;

        since ptx 7.0, sm_80;

        impure;
    }
}
