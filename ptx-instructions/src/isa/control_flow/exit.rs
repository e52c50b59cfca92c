//! `exit`, from section 9.7.14.7 of the manual.

crate::ptx_instruction! {
    exit;

    where {
        family ExitForm;
        name Exit;

        flow exit;
    }
}
