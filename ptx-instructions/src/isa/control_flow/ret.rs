//! `ret`, from section 9.7.14.6 of the manual.

crate::ptx_instruction! {
    ret{.uni};

    where {
        family RetForm;
        name Ret;

        flow return;
    }
}
