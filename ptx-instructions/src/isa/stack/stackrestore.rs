//! `stackrestore`, from section 9.7.19.2 of the manual.

crate::ptx_instruction! {
    stackrestore.type  a;

    .type = { .u32, .u64 };

    where {
        /// Sets the stack pointer back to a saved value.
        family StackrestoreForm;
        deny warnings;
        name Stackrestore for stackrestore.type;

        since ptx 7.3, sm_52;

        a: .type only register;

        impure;
    }
}
