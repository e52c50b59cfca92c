//! `vote`, from section 9.7.15.9 of the manual.

crate::ptx_instruction! {
    vote.mode.pred  d, {!}a;
    vote.ballot.b32 d, {!}a;

    .mode = { .all, .any, .uni };

    where {
        /// Reduces a predicate over the active lanes, without synchronising them first.
        family VoteForm;
        deny warnings;
        name Vote for vote.mode.pred;
        name VoteBallot for vote.ballot.b32;

        since ptx 1.2, sm_12;
        since ptx 2.0, sm_20 if .ballot;
        forbid ptx 6.4 & sm_70 "from PTX 6.4 on, sm_70 and newer have only `vote.sync`";

        pure;
        together active;
    }
}
