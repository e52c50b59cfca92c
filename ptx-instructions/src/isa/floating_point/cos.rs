//! `cos`, from section 9.7.3.19 of the manual.

crate::ptx_instruction! {
    cos.approx{.ftz}.f32  d, a;

    // Beyond the manual: `.2pi`, and the form before PTX 1.4.
    cos.approx.2pi.ftz.f32  d, a;
    cos.f32                 d, a;

    where {
        /// Approximates the cosine of a float.
        family CosForm;
        deny warnings;
        name CosApprox2piFtzF32 for cos.approx.2pi.ftz.f32;
        name CosApproxFtzF32 for cos.approx.f32;
        name CosLegacy for cos.f32;

        since ptx 1.4 if .approx;
        since ptx 9.5 if .2pi;

        forbid ptx 1.4 "`cos.f32` needs `.approx` from PTX 1.4 on" if CosLegacy;

        pure;
        implies .approx, .ftz if CosLegacy;
    }
}
