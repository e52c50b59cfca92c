//! `shfl`, from section 9.7.10.5 of the manual.

crate::ptx_instruction! {
    shfl.mode.b32  d[|p], a, b, c;  as Shfl

    .mode = { .up, .down, .bfly, .idx };

    /// Reads a register of another lane, without synchronising the warp first.
    where {
        since ptx 3.0, sm_30;
        forbid ptx 6.4 & sm_70 "from PTX 6.4 on, sm_70 and newer have only `shfl.sync`";
        pure;
        together active;
        computes shuffle(a) if !.idx;
        computes broadcast(a, b, c) if .idx;
        run crate::isa::common::warp::shuffle;
    }
}
