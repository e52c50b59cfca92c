//! `vmad`, from section 9.7.20.1.3 of the manual.

#[cfg(feature = "run")]
use crate::{
    isa::common::{
        integer::{extend, range},
        video::{Part, is_signed},
    },
    run::define::*,
};

crate::ptx_instruction! {
    vmad.dtype.atype.btype{.sat}{.scale}     d, {-}a{.asel}, {-}b{.bsel},
                                             {-}c;                      as Vmad
    vmad.dtype.atype.btype.po{.sat}{.scale}  d, a{.asel}, b{.bsel}, c;  as VmadPo

    .dtype = .atype = .btype = { .u32, .s32 };
    .asel  = .bsel  = { .b0, .b1, .b2, .b3, .h0, .h1 };
    .scale = { .shr7, .shr15 };

    /// Multiplies one byte, half or word of each of two sources, and adds a third.
    where {
        like vadd;
        forbid a is negated & !(b is negated) | b is negated & !(a is negated)
            "either the product or `c` may be negated, not both" if c is negated;
        run compute;

        // Beyond the manual: `.po` with two negations, which cancel.
        expand a = {-}a{.asel} if VmadPo;
        expand b = {-}b{.bsel} if VmadPo;
        require a is negated iff b is negated "`.po` allows no negated product" if VmadPo;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    let (first, second) = (Part::of(head, ".asel", ".atype"), Part::of(head, ".bsel", ".btype"));
    let (negates_product, negates_c) =
        (head.is_negated("a") != head.is_negated("b"), head.is_negated("c"));
    // `.dtype` has no say in the sign of the result.
    let is_signed =
        is_signed(head, ".atype") || is_signed(head, ".btype") || negates_product || negates_c;
    let (least, most) =
        if head.has(".sat") { range(32, is_signed) } else { (i128::MIN, i128::MAX) };
    let shift = match head.modifier(".scale") {
        Some(".shr7") => 7,
        Some(_) => 15,
        None => 0,
    };
    let extra = i128::from(head.has(".po"));
    each_lane(head, move |[a, b, c]| {
        let (product, c) = (first.read(a) * second.read(b), extend(c, 32, is_signed));
        let sum = if negates_product { -product } else { product } + if negates_c { -c } else { c };
        [((sum + extra) >> shift).clamp(least, most) as u64]
    })
}
