//! `stacksave`, from section 9.7.19.1 of the manual.

crate::ptx_instruction! {
    stacksave.type  d;

    .type = { .u32, .u64 };

    where {
        family StacksaveForm;
        name Stacksave;

        since ptx 7.3, sm_52;

        pure;
    }
}
