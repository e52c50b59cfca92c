//! `exit`, from section 9.7.14.7 of the manual.

crate::ptx_instruction! {
    exit;

    where {
        /// Ends the thread.
        family ExitForm;
        deny warnings;
        name Exit for exit;

        flow exit;
    }
}
