//! `tanh`, from section 9.7.3.22 of the manual.

crate::ptx_instruction! {
    tanh.approx.f32 d, a;

    where {
        /// Approximates the hyperbolic tangent of a float.
        family TanhFloatForm;
        deny warnings;
        name TanhApproxF32 for tanh.approx.f32;

        since ptx 7.0, sm_75;

        pure;
    }
}
