//! `shfl.sync`, from section 9.7.10.6 of the manual.

crate::ptx_instruction! {
    shfl.sync.mode.b32  d[|p], a, b, c, membermask;

    .mode = { .up, .down, .bfly, .idx };

    where {
        family ShflSyncForm;
    }
}
