//! `shfl.sync`, from section 9.7.10.6 of the manual.

crate::ptx_instruction! {
    shfl.sync.mode.b32  d[|p], a, b, c, membermask;  as ShflSync

    .mode = { .up, .down, .bfly, .idx };

    /// Waits for the lanes in a mask, and reads a register of one of them.
    where {
        like vote_sync;

        computes shuffle(a) if !.idx;
        computes broadcast(a, b, c) if .idx;
        run crate::isa::common::warp::shuffle;

        // Beyond the manual: a promise about the masks.
        also {.no_membermask_overlap};
    }
}
