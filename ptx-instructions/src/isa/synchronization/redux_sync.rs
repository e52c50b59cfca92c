//! `redux.sync`, from section 9.7.15.13 of the manual.

#[cfg(feature = "run")]
use crate::{isa::common::float::extreme_word, run::define::*};

crate::ptx_instruction! {
    redux.sync.op.type dst, src, membermask;  as ReduxSyncInt
    .op   = {.add, .min, .max}
    .type = {.u32, .s32}

    redux.sync.op.b32 dst, src, membermask;  as ReduxSyncB32
    .op   = {.and, .or, .xor}

    redux.sync.op{.abs.}{.NaN}.f32 dst, src, membermask;  as ReduxSyncF32
    .op   = { .min, .max }

    /// Reduces one value from each lane in a mask, and gives all of them the result.
    where {
        like vote_sync;

        since ptx 7.0, sm_80;
        since ptx 8.6, sm_100f if .f32;

        write dst;
        dst, src: not .f32 not .f16x2 if !.f32;

        computes reduce(src);
        run compute;

        // Beyond the manual: a promise about the masks.
        also {.no_membermask_overlap};
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    let (operation, extreme) = (head.modifier(".op"), extreme_word(head));
    let is_float = head.has(".f32");
    let combine = move |a: u32, b: u32| match operation {
        Some(".add") => a.wrapping_add(b),
        Some(".and") => a & b,
        Some(".or") => a | b,
        Some(".xor") => a ^ b,
        _ => extreme(a, b),
    };
    across_lanes(head, move |lanes, [values, _]| {
        let total = each(lanes).map(|lane| values[lane]).reduce(combine).unwrap_or(0);
        // The value of a lone lane still needs `.abs`, and a NaN its canonical bits.
        [Row::splat(if is_float { extreme(total, total) } else { total })]
    })
}
