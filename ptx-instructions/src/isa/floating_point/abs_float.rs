//! `abs`, from section 9.7.3.9 of the manual.

crate::ptx_instruction! {
    abs{.ftz}.f32  d, a;
    abs.f64        d, a;

    where {
        family AbsFloatForm;
    }
}
