//! `tcgen05.fence`, from section 9.7.18.11.1 of the manual.

crate::ptx_instruction! {
    tcgen05.fence::before_thread_sync ;
    tcgen05.fence::after_thread_sync  ;

    where {
        /// Orders `tcgen05` work before or after a synchronisation of threads.
        family Tcgen05FenceForm;
        deny warnings;
        name Tcgen05FenceBeforeThreadSync for tcgen05.fence::before_thread_sync;
        name Tcgen05FenceAfterThreadSync for tcgen05.fence::after_thread_sync;
        opcode tcgen05.fence::before_thread_sync, tcgen05.fence::after_thread_sync;

        since ptx 8.6, sm_100f | sm_110f;

        fence;
    }
}
