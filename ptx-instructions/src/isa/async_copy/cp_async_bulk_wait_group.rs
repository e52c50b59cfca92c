//! `cp.async.bulk.wait_group`, from section 9.7.10.28.6.2 of the manual.

crate::ptx_instruction! {
    cp.async.bulk.wait_group{.read} N;

    where {
        family CpAsyncBulkWaitGroupForm;
    }
}
