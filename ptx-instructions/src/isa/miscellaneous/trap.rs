//! `trap`, from section 9.7.21.4 of the manual.

crate::ptx_instruction! {
    trap;

    where {
        family TrapForm;
        name Trap;

        flow trap;
    }
}
