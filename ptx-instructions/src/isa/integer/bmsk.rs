//! `bmsk`, from section 9.7.1.23 of the manual.

crate::ptx_instruction! {
    bmsk.mode.b32  d, a, b;

    .mode = { .clamp, .wrap };

    where {
        family BmskForm;
        name BmskModeB32;

        since ptx 7.6, sm_70;

        d, a, b: .u32 not .f16x2;

        pure;
    }
}
