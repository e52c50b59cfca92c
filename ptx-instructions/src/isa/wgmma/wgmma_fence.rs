//! `wgmma.fence`, from section 9.7.17.7.1 of the manual.

crate::ptx_instruction! {
    wgmma.fence.sync.aligned;

    where {
        /// Orders earlier accesses to registers before the products that follow.
        family WgmmaFenceForm;
        deny warnings;
        name WgmmaFence for wgmma.fence.sync.aligned;
        opcode wgmma.fence;

        // Beyond the manual: no `.aligned`.
        optional .aligned;

        since ptx 8.0, sm_90a;

        together warpgroup;
        implies .aligned;
        fence;
    }
}
