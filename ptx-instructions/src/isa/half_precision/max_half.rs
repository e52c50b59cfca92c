//! `max`, from section 9.7.4.8 of the manual.

crate::ptx_instruction! {
    max{.ftz}{.NaN}{.xorsign.abs}.f16      d, a, b;
    max{.ftz}{.NaN}{.xorsign.abs}.f16x2    d, a, b;
    max{.NaN}{.xorsign.abs}.bf16           d, a, b;
    max{.NaN}{.xorsign.abs}.bf16x2         d, a, b;

    where {
        family MaxHalfForm;
        name MaxFtzNaNXorsignAbsF16 if .f16;
        name MaxFtzNaNXorsignAbsF16x2 if .f16x2;
        name MaxNaNXorsignAbsBf16 if .bf16;
        name MaxNaNXorsignAbsBf16x2 if .bf16x2;

        since ptx 7.0, sm_80;
        since ptx 7.2, sm_86 if .xorsign;

        pure;
    }
}
