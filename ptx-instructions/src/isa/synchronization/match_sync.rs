//! `match.sync`, from section 9.7.15.11 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    match.any.sync.type  d, a, membermask;      as MatchAnySync
    match.all.sync.type  d[|p], a, membermask;  as MatchAllSync

    .type = { .b32, .b64 };

    /// Finds the lanes that hold the same value.
    where {
        like vote_sync;

        since sm_70;

        d: .u32 not function;
        d: or sink if .all;

        computes reduce(a) if .all;
        run compute;

        // Beyond the manual: a promise about the masks.
        also {.no_membermask_overlap};
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    let (is_all, is_wide) = (head.has(".all"), head.has(".b64"));
    across_lanes(head, move |lanes, [low, next, _]| {
        let high = if is_wide { next } else { low };
        let like = |lane: usize| {
            lanes & lanes_where(|other| (low[other], high[other]) == (low[lane], high[lane]))
        };
        let are_alike = like(first(lanes)) == lanes;
        let masks =
            if is_all { Row::splat(if are_alike { lanes } else { 0 }) } else { Row::from_fn(like) };
        [masks, Row::splat(are_alike.into())]
    })
}
