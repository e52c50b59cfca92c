//! `max`, from section 9.7.4.8 of the manual.

crate::ptx_instruction! {
    max{.ftz}{.NaN}{.xorsign.abs}.f16      d, a, b;
    max{.ftz}{.NaN}{.xorsign.abs}.f16x2    d, a, b;
    max{.NaN}{.xorsign.abs}.bf16           d, a, b;
    max{.NaN}{.xorsign.abs}.bf16x2         d, a, b;

    where {
        family MaxHalfForm;
    }
}
