//! `fns`, from section 9.7.1.18 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    fns.b32 d, mask, base, offset;

    /// Finds the n-th set bit, counting up or down from a position.
    where {
        since ptx 6.0, sm_30;
        pure;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    each_lane(head, |[mask, base, offset]| {
        let (offset, is_set) = (offset as i32, |bit: &u64| mask >> bit & 1 != 0);
        let found = match offset {
            _ if base > 31 => None,
            0 => Some(base).filter(is_set),
            1.. => (base..32).filter(is_set).nth(offset as usize - 1),
            _ => (0..=base).rev().filter(is_set).nth(offset.unsigned_abs() as usize - 1),
        };
        [found.unwrap_or(u64::MAX)]
    })
}
