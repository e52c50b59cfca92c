//! `max`, from section 9.7.4.8 of the manual.

crate::ptx_instruction! {
    max{.ftz}{.NaN}{.xorsign.abs}.f16      d, a, b;
    max{.ftz}{.NaN}{.xorsign.abs}.f16x2    d, a, b;
    max{.NaN}{.xorsign.abs}.bf16           d, a, b;
    max{.NaN}{.xorsign.abs}.bf16x2         d, a, b;

    /// Gives the greater of two half-precision floats, alone or in pairs.
    where {
        since ptx 7.0, sm_80;
        since ptx 7.2, sm_86 if .xorsign;
        pure;
        run crate::isa::common::float::maximum;
    }
}
