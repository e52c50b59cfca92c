//! `wgmma.fence`, from section 9.7.17.7.1 of the manual.

crate::ptx_instruction! {
    wgmma.fence.sync.aligned;

    where {
        family WgmmaFenceForm;
        name WgmmaFence;
        opcode wgmma.fence;

        // Beyond the manual: no `.aligned`.
        optional .aligned;

        since ptx 8.0, sm_90a;

        together warpgroup;
        implies .aligned;
        fence;
    }
}
