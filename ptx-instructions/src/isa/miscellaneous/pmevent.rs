//! `pmevent`, from section 9.7.21.3 of the manual.

crate::ptx_instruction! {
    pmevent       a;
    pmevent.mask  a;

    where {
        family PmeventForm;
    }
}
