//! `rsqrt.approx.ftz.f64`, from section 9.7.3.17 of the manual.

crate::ptx_instruction! {
    rsqrt.approx.ftz.f64 d, a;

    where {
        family RsqrtApproxFtzF64Form;
        name RsqrtApproxFtzF64;

        since ptx 4.0, sm_20;

        pure;
    }
}
