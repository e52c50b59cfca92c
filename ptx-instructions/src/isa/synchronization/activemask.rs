//! `activemask`, from section 9.7.15.12 of the manual.

crate::ptx_instruction! {
    activemask.b32 d;

    where {
        family ActivemaskForm;
        name Activemask;

        since ptx 6.2, sm_30;

        pure;
        together active;
    }
}
