//! `prmt`, from section 9.7.10.7 of the manual.

crate::ptx_instruction! {
    prmt.b32{.mode}  d, a, b, c;

    .mode = { .f4e, .b4e, .rc8, .ecl, .ecr, .rc16 };

    where {
        family PrmtForm;
        name Prmt;

        since ptx 2.0, sm_20;

        pure;
    }
}
