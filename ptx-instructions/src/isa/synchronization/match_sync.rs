//! `match.sync`, from section 9.7.15.11 of the manual.

crate::ptx_instruction! {
    match.any.sync.type  d, a, membermask;
    match.all.sync.type  d[|p], a, membermask;

    .type = { .b32, .b64 };

    where {
        family MatchSyncForm;
    }
}
