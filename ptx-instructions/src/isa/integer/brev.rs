//! `brev`, from section 9.7.1.19 of the manual.

crate::ptx_instruction! {
    brev.type  d, a;

    .type = { .b32, .b64 };

    where {
        /// Reverses the order of the bits.
        family BrevForm;
        deny warnings;
        name BrevType for brev.type;

        since ptx 2.0, sm_20;

        pure;
    }
}
