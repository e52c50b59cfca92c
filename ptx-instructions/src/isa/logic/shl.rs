//! `shl`, from section 9.7.9.8 of the manual.

crate::ptx_instruction! {
    shl.type d, a, b;

    .type = { .b16, .b32, .b64 };

    where {
        family ShlForm;
        name ShlType;

        b: .u32 not .f16x2;

        pure;
    }
}
