//! `match.sync`, from section 9.7.15.11 of the manual.

crate::ptx_instruction! {
    match.any.sync.type  d, a, membermask;
    match.all.sync.type  d[|p], a, membermask;

    .type = { .b32, .b64 };

    where {
        /// Finds the lanes that hold the same value.
        family MatchSyncForm;
        deny warnings;
        strict;
        // Beyond the manual: a promise about the masks.
        also {.no_membermask_overlap};

        name MatchAnySync for match.any.sync.type;
        name MatchAllSync for match.all.sync.type;

        since ptx 6.0, sm_70;
        since ptx 8.4, sm_50 if .no_membermask_overlap;

        d, membermask: .u32 not function;
        d: or sink if .all;

        // Other threads of the mask may be waiting for this one at another statement.
        impure;
    }
}
