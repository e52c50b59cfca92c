//! `vset2`, from section 9.7.20.2.2 of the manual.

#[cfg(feature = "run")]
use crate::{isa::common::video, run::define::*};

crate::ptx_instruction! {
    vset2.atype.btype.cmp  d{.mask}, a{.asel}, b{.bsel}, c;  as Vset2

    vset2.atype.btype.cmp.add  d{.mask}, a{.asel}, b{.bsel}, c;  as Vset2Add

    .atype = .btype = { .u32, .s32 };
    .cmp   = { .eq, .ne, .lt, .le, .gt, .ge };
    .mask  = { .h0, .h1, .h10 };
    .asel  = .bsel  = { .h00, .h01, .h02, .h03, .h10, .h11, .h12, .h13,
                      .h20, .h21, .h22, .h23, .h30, .h31, .h32, .h33 };

    /// Compares two pairs of 16-bit integers at once.
    where {
        like vadd2;
        d, c: not .f16x2;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    video::simd(head, 2, video::comparison(head)?)
}
