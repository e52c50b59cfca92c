//! `bar.warp.sync`, from section 9.7.15.2 of the manual.

crate::ptx_instruction! {
    bar.warp.sync      membermask;

    where {
        family BarWarpSyncForm;
        // Beyond the manual: a promise about the masks.
        also {.no_membermask_overlap};

        name BarWarpSync;
        opcode bar.warp;

        since ptx 6.0, sm_30;
        since ptx 8.4, sm_50 if .no_membermask_overlap;

        membermask: .u32 not .f16x2 not function;

        barrier;
    }
}
