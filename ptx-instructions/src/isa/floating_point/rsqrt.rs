//! `rsqrt`, from section 9.7.3.16 of the manual.

crate::ptx_instruction! {
    rsqrt.approx{.ftz}.f32  d, a;
    rsqrt.approx.f64        d, a;

    where {
        family RsqrtForm;
    }
}
