//! `dp4a`, from section 9.7.1.24 of the manual.

crate::ptx_instruction! {
    dp4a.atype.btype  d, a, b, c;

    .atype = .btype = { .u32, .s32 };

    where {
        family Dp4aForm;
        name Dp4aAtypeBtype;

        since ptx 5.0, sm_61;

        d, c: .u32 not .f16x2;

        pure;
    }
}
