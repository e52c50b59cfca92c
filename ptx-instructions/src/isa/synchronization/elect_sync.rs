//! `elect.sync`, from section 9.7.15.15 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    elect.sync d|p, membermask;

    /// Picks one lane out of those in a mask.
    where {
        strict;

        since ptx 8.0, sm_90;

        d, membermask: .u32 not function;
        d: or sink;
        p: .pred not sink;

        // Other threads of the mask may be waiting for this one at another statement.
        impure;
        computes elect(membermask);
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    across_lanes(head, |lanes, [_]| {
        let leader = first(lanes);
        [Row::splat(leader as u32), Row::from_fn(|lane| (lane == leader).into())]
    })
}
