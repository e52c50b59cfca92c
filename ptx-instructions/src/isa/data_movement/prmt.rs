//! `prmt`, from section 9.7.10.7 of the manual.

crate::ptx_instruction! {
    prmt.b32{.mode}  d, a, b, c;

    .mode = { .f4e, .b4e, .rc8, .ecl, .ecr, .rc16 };

    where {
        /// Builds a word from any four of the eight bytes of two words.
        family PrmtForm;
        deny warnings;
        name Prmt for prmt.b32;

        since ptx 2.0, sm_20;

        pure;
    }
}
