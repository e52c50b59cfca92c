//! `clz`, from section 9.7.1.16 of the manual.

crate::ptx_instruction! {
    clz.type  d, a;

    .type = { .b32, .b64 };

    where {
        /// Counts the zero bits above the highest one.
        family ClzForm;
        deny warnings;
        strict;
        name ClzType for clz.type;

        since ptx 2.0, sm_20;

        d: .u32;

        pure;
    }
}
