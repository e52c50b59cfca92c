//! `stackrestore`, from section 9.7.19.2 of the manual.

crate::ptx_instruction! {
    stackrestore.type  a;

    .type = { .u32, .u64 };

    where {
        family StackrestoreForm;
    }
}
