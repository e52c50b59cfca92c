//! `vshl` and `vshr`, from section 9.7.20.1.2 of the manual.

#[cfg(feature = "run")]
use crate::{
    isa::common::{integer::extend, video},
    run::define::*,
};

crate::ptx_instruction! {
    vop.dtype.atype.u32{.sat}.mode       d, a{.asel}, b{.bsel};     as Vshl
    vop.dtype.atype.u32{.sat}.mode.op2   d, a{.asel}, b{.bsel}, c;  as VshlOp2

    vop.dtype.atype.u32{.sat}.mode  d.dsel, a{.asel}, b{.bsel}, c;  as VshlMerge

     vop   = { vshl, vshr };
    .dtype = .atype = { .u32, .s32 };
    .mode  = { .clamp, .wrap };
    .dsel  = .asel  = .bsel  = { .b0, .b1, .b2, .b3, .h0, .h1 };
    .op2   = { .add, .min, .max };

    /// Shifts one byte, half or word of a source left or right.
    where {
        like vadd;

        run compute;

        // Beyond the manual: `c` without a selector on `d`.
        expand d = d{.dsel} if VshlMerge;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    let (is_left, wraps) = (head.mnemonic() == "vshl", head.has(".wrap"));
    video::scalar(head, move |a, count| {
        let count = if wraps { count % 32 } else { count.min(32) };
        // The intermediate result has 34 bits.
        if is_left { extend((a << count) as u64, 34, true) } else { a >> count }
    })
}
