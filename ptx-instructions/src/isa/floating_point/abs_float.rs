//! `abs`, from section 9.7.3.9 of the manual.

crate::ptx_instruction! {
    abs{.ftz}.f32  d, a;
    abs.f64        d, a;

    where {
        family AbsFloatForm;
        name AbsFtzF32 if .f32;
        name AbsF64 if .f64;

        since ptx 1.4 if .ftz;

        pure;
    }
}
