//! `ret`, from section 9.7.14.6 of the manual.

crate::ptx_instruction! {
    ret{.uni};

    where {
        /// Returns from a function, or ends the thread in a kernel.
        family RetForm;
        deny warnings;
        name Ret for ret;

        flow return;
    }
}
