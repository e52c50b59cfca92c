//! `min`, from section 9.7.4.7 of the manual.

crate::ptx_instruction! {
    min{.ftz}{.NaN}{.xorsign.abs}.f16      d, a, b;
    min{.ftz}{.NaN}{.xorsign.abs}.f16x2    d, a, b;
    min{.NaN}{.xorsign.abs}.bf16           d, a, b;
    min{.NaN}{.xorsign.abs}.bf16x2         d, a, b;

    /// Gives the lesser of two half-precision floats, alone or in pairs.
    where {
        like max_half;
        run crate::isa::common::float::minimum;
    }
}
