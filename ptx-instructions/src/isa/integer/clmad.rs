//! `clmad`, from section 9.7.1.5 of the manual.

crate::ptx_instruction! {
    clmad.mode.u64 d, a, b, c;

    .mode = { .hi, .lo };

    where {
        family ClmadForm;
    }
}
