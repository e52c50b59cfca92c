//! `rsqrt.approx.ftz.f64`, from section 9.7.3.17 of the manual.

crate::ptx_instruction! {
    rsqrt.approx.ftz.f64 d, a;

    where {
        /// Gives a rough reciprocal square root of a double, from its upper 32 bits.
        family RsqrtApproxFtzF64Form;
        deny warnings;
        name RsqrtApproxFtzF64 for rsqrt.approx.ftz.f64;

        since ptx 4.0, sm_20;

        pure;
    }
}
