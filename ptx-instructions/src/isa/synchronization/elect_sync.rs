//! `elect.sync`, from section 9.7.15.15 of the manual.

crate::ptx_instruction! {
    elect.sync d|p, membermask;

    where {
        family ElectSyncForm;
    }
}
