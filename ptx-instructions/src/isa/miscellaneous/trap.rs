//! `trap`, from section 9.7.21.4 of the manual.

crate::ptx_instruction! {
    trap;

    where {
        /// Aborts the kernel with an error.
        family TrapForm;
        deny warnings;
        name Trap for trap;

        flow trap;
    }
}
