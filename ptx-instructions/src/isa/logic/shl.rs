//! `shl`, from section 9.7.9.8 of the manual.

crate::ptx_instruction! {
    shl.type d, a, b;

    .type = { .b16, .b32, .b64 };

    where {
        /// Shifts left, and fills with zeros.
        family ShlForm;
        deny warnings;
        strict;
        name ShlType for shl.type;

        b: .u32;

        pure;
    }
}
