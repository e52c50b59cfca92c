//! `fabric.submit`, from section 9.7.11.5.5 of the manual.

crate::ptx_instruction! {
    fabric.submit{.submitop};

    .submitop = { .op_restrict::fetching }

    where {
        family FabricSubmitForm;
    }
}
