//! `bfi`, from section 9.7.1.21 of the manual.

crate::ptx_instruction! {
    bfi.type  f, a, b, c, d;

    .type = { .b32, .b64 };

    where {
        family BfiForm;
        name BfiType;

        since ptx 2.0, sm_20;

        write f;
        c, d: .u32 not .f16x2 in 0..=255;

        pure;
    }
}
