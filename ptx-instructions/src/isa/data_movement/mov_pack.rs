//! `mov`, from section 9.7.10.4 of the manual.

crate::ptx_instruction! {
    mov.type  d, a;

    .type = { .b16, .b32, .b64, .b128 };

    where {
        family MovPackForm;
    }
}
