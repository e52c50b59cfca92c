//! `brkpt`, from section 9.7.21.1 of the manual.

crate::ptx_instruction! {
    brkpt;

    where {
        family BrkptForm;
        name Brkpt;

        since sm_11;

        impure;
    }
}
