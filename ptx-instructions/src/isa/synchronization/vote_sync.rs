//! `vote.sync`, from section 9.7.15.10 of the manual.

crate::ptx_instruction! {
    vote.sync.mode.pred  d, {!}a, membermask;  as VoteSync
    vote.sync.ballot.b32 d, {!}a, membermask;  as VoteSyncBallot

    .mode = { .all, .any, .uni };

    /// Waits for the lanes in a mask, and reduces a predicate over them.
    where {
        strict;

        since ptx 6.0, sm_30;
        since ptx 8.4, sm_50 if .no_membermask_overlap;

        membermask: .u32 not function;

        // Other threads of the mask may be waiting for this one at another statement.
        impure;
        computes reduce(a);
        run crate::isa::common::warp::vote;

        // Beyond the manual: a promise about the masks.
        also {.no_membermask_overlap};
        // `ptxas` takes an `.f16x2` register for a predicate.
        d, a: or .f16x2 if .pred;
    }
}
