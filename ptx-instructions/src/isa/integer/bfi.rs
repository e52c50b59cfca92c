//! `bfi`, from section 9.7.1.21 of the manual.

crate::ptx_instruction! {
    bfi.type  f, a, b, c, d;

    .type = { .b32, .b64 };

    where {
        family BfiForm;
    }
}
