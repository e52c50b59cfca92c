//! `fns`, from section 9.7.1.18 of the manual.

crate::ptx_instruction! {
    fns.b32 d, mask, base, offset;

    where {
        family FnsForm;
        name FnsB32;

        since ptx 6.0, sm_30;

        pure;
    }
}
