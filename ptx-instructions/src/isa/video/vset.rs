//! `vset`, from section 9.7.20.1.4 of the manual.

#[cfg(feature = "run")]
use crate::{isa::common::video, run::define::*};

crate::ptx_instruction! {
    vset.atype.btype.cmp       d, a{.asel}, b{.bsel};     as Vset
    vset.atype.btype.cmp.op2   d, a{.asel}, b{.bsel}, c;  as VsetOp2

    vset.atype.btype.cmp  d.dsel, a{.asel}, b{.bsel}, c;  as VsetMerge

    .atype = .btype = { .u32, .s32 };
    .cmp   = { .eq, .ne, .lt, .le, .gt, .ge };
    .dsel  = .asel  = .bsel  = { .b0, .b1, .b2, .b3, .h0, .h1 };
    .op2   = { .add, .min, .max };

    /// Compares one byte, half or word of each source.
    where {
        like vadd;

        c: .u32 not component;
        d, c: not .f16x2;

        run compute;

        // Beyond the manual: `c` without a selector on `d`.
        expand d = d{.dsel} if VsetMerge;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    video::scalar(head, video::comparison(head)?)
}
