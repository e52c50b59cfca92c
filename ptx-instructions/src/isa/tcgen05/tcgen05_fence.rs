//! `tcgen05.fence`, from section 9.7.18.11.1 of the manual.

crate::ptx_instruction! {
    tcgen05.fence::before_thread_sync ;
    tcgen05.fence::after_thread_sync  ;

    where {
        family Tcgen05FenceForm;
        name Tcgen05FenceBeforeThreadSync;
        name Tcgen05FenceAfterThreadSync;
        opcode tcgen05.fence::before_thread_sync, tcgen05.fence::after_thread_sync;

        since ptx 8.6, sm_100f | sm_110f;

        fence;
    }
}
