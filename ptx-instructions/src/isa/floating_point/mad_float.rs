//! `mad`, from section 9.7.3.7 of the manual.

crate::ptx_instruction! {
    mad{.ftz}{.sat}.f32      d, a, b, c;
    mad.rnd{.ftz}{.sat}.f32  d, a, b, c;
    mad.rnd.f64              d, a, b, c;

    .rnd = { .rn, .rz, .rm, .rp };

    // Beyond the manual: the form before PTX 1.4.
    mad.f64  d, a, b, c;

    where {
        /// Multiplies two floats and adds a third. From `sm_20` on it is `fma`.
        family MadFloatForm;
        deny warnings;
        name MadRndFtzSatF32 for mad.rnd.f32;
        name MadRndF64 for mad.rnd.f64;
        name MadFtzSatF32 for mad.f32;
        name MadLegacyF64 for mad.f64;

        since ptx 1.4 if .ftz;
        since sm_13 if .rm | .rp;
        since sm_20 if .rnd & .f32;

        if MadFtzSatF32 {
            forbid ptx 3.2 & sm_20 "`mad.f32` needs a rounding modifier from PTX 3.2 and sm_20 on";
        }
        forbid ptx 1.4 "`mad.f64` needs a rounding modifier from PTX 1.4 on" if MadLegacyF64;

        pure;
        implies .rn if MadLegacyF64;
    }
}
