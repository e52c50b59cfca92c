//! `rcp`, from section 9.7.3.13 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    rcp.approx{.ftz}.f32  d, a;
    rcp.rnd{.ftz}.f32     d, a;
    rcp.rnd.f64           d, a;

    .rnd = { .rn, .rz, .rm, .rp };

    // Beyond the manual: `.ftz` with `.f64`, and the form before PTX 1.4.
    rcp.rnd.ftz.f64  d, a;
    rcp.f32          d, a;  as RcpLegacy

    /// Gives 1 divided by a float, exactly or approximately.
    where {
        since ptx 1.4 if .approx | .rnd;
        since sm_20 if .rnd & .f32 | .rz | .rm | .rp;
        forbid ptx 1.4 "`rcp.f32` needs `.approx` or rounding from PTX 1.4 on" if RcpLegacy;
        pure;
        implies .approx, .ftz if RcpLegacy;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    floats!(head, |a| a.recip())
}
