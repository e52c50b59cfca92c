//! `stacksave`, from section 9.7.19.1 of the manual.

crate::ptx_instruction! {
    stacksave.type  d;

    .type = { .u32, .u64 };

    where {
        /// Reads the stack pointer.
        family StacksaveForm;
        deny warnings;
        name Stacksave for stacksave.type;

        since ptx 7.3, sm_52;

        pure;
    }
}
