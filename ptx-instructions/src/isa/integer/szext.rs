//! `szext`, from section 9.7.1.22 of the manual.

crate::ptx_instruction! {
    szext.mode.type  d, a, b;

    .mode = { .clamp, .wrap };
    .type = { .u32, .s32 };

    where {
        /// Extends the low bits of an integer with zeros or with their sign.
        family SzextForm;
        deny warnings;
        strict;
        name SzextModeType for szext.mode.type;

        since ptx 7.6, sm_70;

        b: .u32;

        pure;
    }
}
