//! `stackrestore`, from section 9.7.19.2 of the manual.

crate::ptx_instruction! {
    stackrestore.type  a;

    .type = { .u32, .u64 };

    where {
        family StackrestoreForm;
        name Stackrestore;

        since ptx 7.3, sm_52;

        a: .type not constant not offset;

        impure;
    }
}
