//! `mad`, from section 9.7.3.7 of the manual.

crate::ptx_instruction! {
    mad{.ftz}{.sat}.f32      d, a, b, c;
    mad.rnd{.ftz}{.sat}.f32  d, a, b, c;
    mad.rnd.f64              d, a, b, c;

    .rnd = { .rn, .rz, .rm, .rp };

    // Beyond the manual: the form before PTX 1.4.
    mad.f64  d, a, b, c;  as MadLegacyF64

    /// Multiplies two floats and adds a third. From `sm_20` on it is `fma`.
    where {
        since ptx 1.4 if .ftz;
        since sm_13 if .rm | .rp;
        since sm_20 if .rnd & .f32;

        forbid ptx 3.2 & sm_20 "`mad.f32` needs a rounding modifier from PTX 3.2 and sm_20 on"
            if MadFtzSatF32;
        forbid ptx 1.4 "`mad.f64` needs a rounding modifier from PTX 1.4 on" if MadLegacyF64;

        pure;
        implies .rn if MadLegacyF64;
        run crate::isa::common::float::fused;
    }
}
