//! `bar.warp.sync`, from section 9.7.15.2 of the manual.

crate::ptx_instruction! {
    bar.warp.sync      membermask;

    where {
        family BarWarpSyncForm;
    }
}
