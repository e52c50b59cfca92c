//! `rcp.approx.ftz.f64`, from section 9.7.3.14 of the manual.

crate::ptx_instruction! {
    rcp.approx.ftz.f64  d, a;

    where {
        family RcpApproxFtzF64Form;
        name RcpApproxFtzF64;

        since ptx 2.1, sm_20;

        pure;
    }
}
