//! `redux.sync`, from section 9.7.15.13 of the manual.

crate::ptx_instruction! {
    redux.sync.op.type dst, src, membermask;
    .op   = {.add, .min, .max}
    .type = {.u32, .s32}

    redux.sync.op.b32 dst, src, membermask;
    .op   = {.and, .or, .xor}

    redux.sync.op{.abs.}{.NaN}.f32 dst, src, membermask;
    .op   = { .min, .max }

    where {
        /// Reduces one value from each lane in a mask, and gives all of them the result.
        family ReduxSyncForm;
        deny warnings;
        strict;
        // Beyond the manual: a promise about the masks.
        also {.no_membermask_overlap};

        name ReduxSyncInt for redux.sync.op.type;
        name ReduxSyncB32 for redux.sync.op.b32;
        name ReduxSyncF32 for redux.sync.op.f32;

        since ptx 7.0, sm_80;
        since ptx 8.4, sm_50 if .no_membermask_overlap;
        since ptx 8.6, sm_100f if .f32;

        write dst;
        dst, src: not .f32 not .f16x2 if !.f32;
        membermask: .u32 not function;

        // Other threads of the mask may be waiting for this one at another statement.
        impure;
    }
}
