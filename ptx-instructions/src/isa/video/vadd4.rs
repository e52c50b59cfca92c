//! `vadd4`, `vsub4`, `vavrg4`, `vabsdiff4`, `vmin4` and `vmax4`, from section 9.7.20.2.3 of the manual.

#[cfg(feature = "run")]
use crate::{isa::common::video, run::define::*};

crate::ptx_instruction! {
    vop4.dtype.atype.btype{.sat}  d{.mask}, a{.asel}, b{.bsel}, c;  as Vadd4

    vop4.dtype.atype.btype.add  d{.mask}, a{.asel}, b{.bsel}, c;  as Vadd4Add
    vop4  = { vadd4, vsub4, vavrg4, vabsdiff4, vmin4, vmax4 };

    .dtype = .atype = .btype = { .u32, .s32 };
    .mask  = { .b0,
               .b1, .b10,
               .b2, .b20, .b21, .b210,
               .b3, .b30, .b31, .b310, .b32, .b320, .b321, .b3210 };
    .asel = .bsel = { .bxyzw };

    /// Does arithmetic on two sets of four bytes at once.
    where {
        // `.bxyzw` stands for 4096 selectors, too many for an enum.
        inline .asel, .bsel;

        like vadd2;

        forbid a is selected & length(a) != 4 | b is selected & length(b) != 4
            "a source selector picks four bytes, as `.b3210` does";

        a, b: or lanes;

        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    video::simd(head, 4, super::vadd2::operation(head.mnemonic().trim_end_matches('4'))?)
}
