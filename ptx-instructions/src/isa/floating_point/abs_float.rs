//! `abs`, from section 9.7.3.9 of the manual.

crate::ptx_instruction! {
    abs{.ftz}.f32  d, a;
    abs.f64        d, a;

    where {
        /// Gives the magnitude of a float.
        family AbsFloatForm;
        deny warnings;
        name AbsFtzF32 for abs.f32;
        name AbsF64 for abs.f64;

        since ptx 1.4 if .ftz;

        pure;
    }
}
