//! `min`, from section 9.7.4.7 of the manual.

crate::ptx_instruction! {
    min{.ftz}{.NaN}{.xorsign.abs}.f16      d, a, b;
    min{.ftz}{.NaN}{.xorsign.abs}.f16x2    d, a, b;
    min{.NaN}{.xorsign.abs}.bf16           d, a, b;
    min{.NaN}{.xorsign.abs}.bf16x2         d, a, b;

    where {
        /// Gives the lesser of two half-precision floats, alone or in pairs.
        family MinHalfForm;
        deny warnings;
        name MinFtzNaNXorsignAbsF16 for min.f16;
        name MinFtzNaNXorsignAbsF16x2 for min.f16x2;
        name MinNaNXorsignAbsBf16 for min.bf16;
        name MinNaNXorsignAbsBf16x2 for min.bf16x2;

        since ptx 7.0, sm_80;
        since ptx 7.2, sm_86 if .xorsign;

        pure;
    }
}
