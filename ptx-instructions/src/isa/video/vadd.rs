//! `vadd`, `vsub`, `vabsdiff`, `vmin` and `vmax`, from section 9.7.20.1.1 of the manual.

#[cfg(feature = "run")]
use crate::{isa::common::video, run::define::*};

crate::ptx_instruction! {
    vop.dtype.atype.btype{.sat}       d, a{.asel}, b{.bsel};     as Vadd
    vop.dtype.atype.btype{.sat}.op2   d, a{.asel}, b{.bsel}, c;  as VaddOp2

    vop.dtype.atype.btype{.sat}  d.dsel, a{.asel}, b{.bsel}, c;  as VaddMerge

     vop   = { vadd, vsub, vabsdiff, vmin, vmax };
    .dtype = .atype = .btype = { .u32, .s32 };
    .dsel  = .asel  = .bsel  = { .b0, .b1, .b2, .b3, .h0, .h1 };
    .op2   = { .add, .min, .max };

    /// Adds, subtracts, or takes the distance, minimum or maximum of a part of each source.
    where {
        since ptx 2.0, sm_20;

        d, a, b: .u32 not offset not component;
        c: .u32 or offset not component;

        pure;
        run compute;

        // Beyond the manual: `c` without a selector on `d`.
        expand d = d{.dsel} if VaddMerge;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    video::scalar(head, operation(head.mnemonic())?)
}

/// Returns what a mnemonic of this family does with two parts.
#[cfg(feature = "run")]
pub(super) fn operation(mnemonic: &str) -> Result<fn(i128, i128) -> i128, Unsupported> {
    Ok(match mnemonic {
        "vadd" => |a, b| a + b,
        "vsub" => |a, b| a - b,
        "vabsdiff" => |a, b| (a - b).abs(),
        "vmin" => i128::min,
        "vmax" => i128::max,
        _ => return Err("its operation is not known".into()),
    })
}
