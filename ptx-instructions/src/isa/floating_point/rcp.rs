//! `rcp`, from section 9.7.3.13 of the manual.

crate::ptx_instruction! {
    rcp.approx{.ftz}.f32  d, a;
    rcp.rnd{.ftz}.f32     d, a;
    rcp.rnd.f64           d, a;

    .rnd = { .rn, .rz, .rm, .rp };

    where {
        family RcpForm;
    }
}
