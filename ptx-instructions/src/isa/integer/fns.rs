//! `fns`, from section 9.7.1.18 of the manual.

crate::ptx_instruction! {
    fns.b32 d, mask, base, offset;

    where {
        /// Finds the n-th set bit, counting up or down from a position.
        family FnsForm;
        deny warnings;
        name FnsB32 for fns.b32;

        since ptx 6.0, sm_30;

        pure;
    }
}
