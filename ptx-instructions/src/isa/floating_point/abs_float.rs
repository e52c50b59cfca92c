//! `abs`, from section 9.7.3.9 of the manual.

#[cfg(feature = "run")]
use crate::{isa::common::float::change_sign, run::define::*};

crate::ptx_instruction! {
    abs{.ftz}.f32  d, a;
    abs.f64        d, a;

    /// Gives the magnitude of a float.
    where {
        since ptx 1.4 if .ftz;
        pure;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    if head.type_at(0)? == DataType::F64 {
        // A NaN keeps even its sign.
        return lanewise(head, |a: f64| if a.is_nan() { a } else { a.abs() });
    }
    change_sign(head, |bits, signs| bits & !signs)
}
