//! `min`, from section 9.7.3.11 of the manual.

crate::ptx_instruction! {
    min{.ftz}{.NaN}{.xorsign.abs}.f32  d, a, b;
    min{.ftz}{.NaN}{.abs}.f32          d, a, b, c;
    min.f64                            d, a, b;

    /// Gives the least of two or three floats.
    where {
        like max_float;
        run crate::isa::common::float::minimum;
    }
}
