//! `brkpt`, from section 9.7.21.1 of the manual.

crate::ptx_instruction! {
    brkpt;

    where {
        /// Stops at a breakpoint.
        family BrkptForm;
        deny warnings;
        name Brkpt for brkpt;

        since sm_11;

        impure;
    }
}
