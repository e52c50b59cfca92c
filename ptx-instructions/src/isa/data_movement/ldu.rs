//! `ldu`, from section 9.7.10.10 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    ldu{.ss}.type      d, [a];
    ldu{.ss}.vec.type  d, [a];

    .ss   = { .global };
    .vec  = { .v2, .v4 };
    .type = { .b8, .b16, .b32, .b64, .b128,
              .u8, .u16, .u32, .u64,
              .s8, .s16, .s32, .s64,
                         .f32, .f64 };

    /// Loads read-only data from an address that all threads of the warp share.
    where {
        forbid .vec * bits(.type) > 128 "a vector has at most 128 bits";
        like ld;
        since ptx 2.0, sm_20;
        run compute;

        // Beyond the manual: `.unified`, as on `ld`.
        expand a = [a]{.unified};
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    load(head, "d", head.access("a")?)
}
