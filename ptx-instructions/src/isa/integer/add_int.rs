//! `add`, from section 9.7.1.1 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    add.type1        d, a, b;  as Add
    add{.sat}.type2  d, a, b;  as AddSat

    .type1 = { .u16, .u64,
               .s16, .s64 };

    .type2 = { .u32, .u16x2, .u8x4,
               .s32, .s16x2, .s8x4 };

    /// Adds two integers, or the lanes of two packed ones.
    where {
        since ptx 8.0, sm_90 if .u16x2 | .s16x2;
        since ptx 9.2, sm_107f | sm_120f if .u8x4 | .s8x4;
        since ptx 9.2, sm_107f | sm_120f if .sat & (.u32 | .u16x2 | .s16x2);
        pure;
        computes add(a, b);
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    if head.has(".sat") {
        return integers!(head, T in [u8, i8, u16, i16, u32, i32] => T::saturating_add);
    }
    if matches!(head.type_at(0)?, DataType::U64 | DataType::S64) {
        // Most addresses are such sums.
        return lanewise(head, |a: Words, b: Words| {
            let low = a.low.wrapping_add(b.low);
            Words { low, high: a.high.wrapping_add(b.high).wrapping_add((low < a.low).into()) }
        });
    }
    integers!(head, T in [u8, i8, u16, i16, u32, i32] => T::wrapping_add)
}
