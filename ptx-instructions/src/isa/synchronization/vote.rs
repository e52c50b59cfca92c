//! `vote`, from section 9.7.15.9 of the manual.

crate::ptx_instruction! {
    vote.mode.pred  d, {!}a;
    vote.ballot.b32 d, {!}a;

    .mode = { .all, .any, .uni };

    where {
        family VoteForm;
    }
}
