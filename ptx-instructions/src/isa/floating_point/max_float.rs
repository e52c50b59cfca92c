//! `max`, from section 9.7.3.12 of the manual.

crate::ptx_instruction! {
    max{.ftz}{.NaN}{.xorsign.abs}.f32  d, a, b;
    max{.ftz}{.NaN}{.abs}.f32          d, a, b, c;
    max.f64                            d, a, b;

    /// Gives the greatest of two or three floats.
    where {
        since ptx 1.4 if .ftz;
        since ptx 7.0, sm_80 if .NaN;
        since ptx 7.2, sm_86 if .xorsign;
        since ptx 8.8, sm_100 if c;
        pure;
        run crate::isa::common::float::maximum;
    }
}
