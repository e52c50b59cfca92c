//! `cp.async.wait_group` and `cp.async.wait_all`, from section 9.7.10.28.3.3 of the manual.

crate::ptx_instruction! {
    cp.async.wait_group N;
    cp.async.wait_all ;

    where {
        family CpAsyncWaitGroupForm;
        name CpAsyncWaitGroup;
        name CpAsyncWaitAll;
        opcode cp.async.wait_group, cp.async.wait_all;

        since ptx 7.0, sm_80;

        N: .u32 not register;

        wait;
    }
}
