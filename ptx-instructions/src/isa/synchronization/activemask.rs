//! `activemask`, from section 9.7.15.12 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    activemask.b32 d;  as Activemask

    /// Gives a mask of the lanes that are executing this instruction.
    where {
        since ptx 6.2, sm_30;
        pure;
        together active;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    across_lanes(head, |lanes, []| [Row::splat(lanes)])
}
