//! `vadd2`, `vsub2`, `vavrg2`, `vabsdiff2`, `vmin2` and `vmax2`, from section 9.7.20.2.1 of the manual.

#[cfg(feature = "run")]
use crate::{isa::common::video, run::define::*};

crate::ptx_instruction! {
    vop2.dtype.atype.btype{.sat}  d{.mask}, a{.asel}, b{.bsel}, c;  as Vadd2

    vop2.dtype.atype.btype.add  d{.mask}, a{.asel}, b{.bsel}, c;  as Vadd2Add

     vop2  = { vadd2, vsub2, vavrg2, vabsdiff2, vmin2, vmax2 };
    .dtype = .atype = .btype = { .u32, .s32 };
    .mask  = { .h0, .h1, .h10 };
    .asel  = .bsel  = { .h00, .h01, .h02, .h03, .h10, .h11, .h12, .h13,
                      .h20, .h21, .h22, .h23, .h30, .h31, .h32, .h33 };

    /// Does arithmetic on two pairs of 16-bit integers at once.
    where {
        since ptx 3.0, sm_30;
        d, a, b, c: .u32 only register not component;
        pure;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    video::simd(head, 2, operation(head.mnemonic().trim_end_matches('2'))?)
}

/// Returns what a mnemonic of this family, less its digit, does with two parts.
#[cfg(feature = "run")]
pub(super) fn operation(stem: &str) -> Result<fn(i128, i128) -> i128, Unsupported> {
    match stem {
        // Halves round away from zero.
        "vavrg" => Ok(|a, b| (a + b + i128::from(a + b >= 0)) >> 1),
        _ => super::vadd::operation(stem),
    }
}
