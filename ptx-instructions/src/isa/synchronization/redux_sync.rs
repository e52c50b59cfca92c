//! `redux.sync`, from section 9.7.15.13 of the manual.

#[cfg(feature = "run")]
use crate::{isa::common::float::extreme, run::define::*};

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
    let (type_, is_max, keeps_nan) = (head.type_at(0)?, head.has(".max"), head.has(".NaN"));
    let kept = if head.has(".abs") { u32::MAX >> 1 } else { u32::MAX };
    let operation = head.modifier(".op");
    let combine = move |a: u32, b: u32| match (operation, type_) {
        (Some(".add"), _) => a.wrapping_add(b),
        (Some(".and"), _) => a & b,
        (Some(".or"), _) => a | b,
        (Some(".xor"), _) => a ^ b,
        (_, DataType::F32) => {
            let [a, b] = [a, b].map(|bits| f64::from(f32::from_bits(bits)));
            let result = if keeps_nan && (a.is_nan() || b.is_nan()) {
                f64::NAN
            } else {
                extreme(a, b, is_max)
            };
            Value::to_bits(result as f32) as u32
        }
        (_, DataType::S32) => {
            if (a as i32 > b as i32) == is_max {
                a
            } else {
                b
            }
        }
        _ => {
            if (a > b) == is_max {
                a
            } else {
                b
            }
        }
    };
    across_lanes(head, move |lanes, [values, _]| {
        let total = each(lanes).map(|lane| values[lane] & kept).reduce(combine).unwrap_or(0);
        // This gives a lone NaN the canonical bits.
        [Row::splat(if type_ == DataType::F32 { combine(total, total) } else { total })]
    })
}
