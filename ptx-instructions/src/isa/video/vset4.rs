//! `vset4`, from section 9.7.20.2.4 of the manual.

#[cfg(feature = "run")]
use crate::{isa::common::video, run::define::*};

crate::ptx_instruction! {
    vset4.atype.btype.cmp  d{.mask}, a{.asel}, b{.bsel}, c;  as Vset4

    vset4.atype.btype.cmp.add  d{.mask}, a{.asel}, b{.bsel}, c;  as Vset4Add

    .atype = .btype = { .u32, .s32 };
    .cmp   = { .eq, .ne, .lt, .le, .gt, .ge };
    .mask  = { .b0,
               .b1, .b10,
               .b2, .b20, .b21, .b210,
               .b3, .b30, .b31, .b310, .b32, .b320, .b321, .b3210 };
    .asel = .bsel = { .bxyzw };

    /// Compares two sets of four bytes at once.
    where {
        // `.bxyzw` stands for 4096 selectors, too many for an enum.
        inline .asel, .bsel;
        like vadd4;
        d, c: not .f16x2;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    video::simd(head, 4, video::comparison(head)?)
}
