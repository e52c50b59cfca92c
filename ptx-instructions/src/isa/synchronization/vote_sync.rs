//! `vote.sync`, from section 9.7.15.10 of the manual.

crate::ptx_instruction! {
    vote.sync.mode.pred  d, {!}a, membermask;
    vote.sync.ballot.b32 d, {!}a, membermask;

    .mode = { .all, .any, .uni };

    where {
        family VoteSyncForm;
    }
}
