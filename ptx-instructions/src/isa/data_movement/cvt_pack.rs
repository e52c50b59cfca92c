//! `cvt.pack`, from section 9.7.10.25 of the manual.

#[cfg(feature = "run")]
use crate::{
    isa::common::integer::{is_signed, range},
    run::define::*,
};

crate::ptx_instruction! {
    cvt.pack.sat.convertType.abType  d, a, b;  as CvtPack
        .convertType  = { .u16, .s16 }
        .abType       = { .s32 }

    cvt.pack.sat.convertType.abType.cType  d, a, b, c;  as CvtPackCType
        .convertType  = { .u2, .s2, .u4, .s4, .u8, .s8 }
        .abType       = { .s32 }
        .cType        = { .b32 }

    /// Narrows two integers with saturation, and packs them into one register.
    where {
        opcode cvt.pack;

        since ptx 6.5, sm_72;
        since sm_75 if bits(.convertType) < 8;

        d: .u32 or wider;
        a, b: .s32 or wider or offset;
        c: .b32 or wider or offset;

        pure;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    let type_ = head.type_at(0)?;
    let (bits, (least, most)) = (type_.bits(), range(type_.bits(), is_signed(type_)));
    let field =
        move |value: u64| i128::from(value as i32).clamp(least, most) as u64 & !(u64::MAX << bits);
    each_lane(head, move |[a, b, c]| [(c << bits | field(a)) << bits | field(b)])
}
