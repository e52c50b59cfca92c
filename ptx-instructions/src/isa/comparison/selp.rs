//! `selp`, from section 9.7.7.3 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    selp.type d, a, b, c;

    .type = { .b16, .b32, .b64,
              .u16, .u32, .u64,
              .s16, .s32, .s64,
                    .f32, .f64 };

    /// Picks one of two values by a predicate.
    where {
        c: .pred;
        pure;
        computes select(a, b, c);
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    let pick = |a: u32, b: u32, c: bool| if c { a } else { b };
    match head.type_at(0)?.bits() {
        64 => lanewise(head, move |a: Words, b: Words, c: bool| Words {
            low: pick(a.low, b.low, c),
            high: pick(a.high, b.high, c),
        }),
        _ => lanewise(head, pick),
    }
}
