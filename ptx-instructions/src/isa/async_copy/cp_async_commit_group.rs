//! `cp.async.commit_group`, from section 9.7.10.28.3.2 of the manual.

crate::ptx_instruction! {
    cp.async.commit_group ;

    where {
        family CpAsyncCommitGroupForm;
    }
}
