//! `max`, from section 9.7.3.12 of the manual.

crate::ptx_instruction! {
    max{.ftz}{.NaN}{.xorsign.abs}.f32  d, a, b;
    max{.ftz}{.NaN}{.abs}.f32          d, a, b, c;
    max.f64                            d, a, b;

    where {
        family MaxFloatForm;
    }
}
