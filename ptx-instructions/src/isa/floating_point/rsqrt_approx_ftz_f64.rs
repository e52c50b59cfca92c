//! `rsqrt.approx.ftz.f64`, from section 9.7.3.17 of the manual.

crate::ptx_instruction! {
    rsqrt.approx.ftz.f64 d, a;

    where {
        family RsqrtApproxFtzF64Form;
    }
}
