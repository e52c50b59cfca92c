//! `bmsk`, from section 9.7.1.23 of the manual.

crate::ptx_instruction! {
    bmsk.mode.b32  d, a, b;

    .mode = { .clamp, .wrap };

    where {
        /// Makes a mask of consecutive ones from a position and a width.
        family BmskForm;
        deny warnings;
        strict;
        name BmskModeB32 for bmsk.mode.b32;

        since ptx 7.6, sm_70;

        d, a, b: .u32;

        pure;
    }
}
