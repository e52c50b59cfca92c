//! `wgmma.wait_group`, from section 9.7.17.7.3 of the manual.

crate::ptx_instruction! {
    wgmma.wait_group.sync.aligned N;

    where {
        family WgmmaWaitGroupForm;
        name WgmmaWaitGroup;
        opcode wgmma.wait_group;

        // Beyond the manual: no `.aligned`.
        optional .aligned;

        since ptx 8.0, sm_90a;

        forbid N < 0 "the number of pending groups cannot be negative";
        N: .u32 not register not function;

        together warpgroup;
        implies .aligned;
        wait;
        wait for wgmma if N = 0;
    }
}
