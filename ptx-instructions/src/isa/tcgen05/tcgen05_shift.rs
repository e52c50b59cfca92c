//! `tcgen05.shift`, from section 9.7.18.9.3 of the manual.

crate::ptx_instruction! {
    tcgen05.shift.cta_group.down  [taddr];

    .cta_group = { .cta_group::1, .cta_group::2 }

    where {
        family Tcgen05ShiftForm;
    }
}
