//! `nanosleep`, from section 9.7.21.2 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    nanosleep.u32 t;  as Nanosleep

    /// Suspends the thread for about a given number of nanoseconds.
    where {
        strict;
        since ptx 6.2, sm_70;
        t: .u32 not function;
        impure;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    const LONGEST: u64 = 1_000_000;
    let time = head.operand("t")?;
    Ok(Operation::effect(move |warp| {
        warp.sleep(warp.first_value(time).min(LONGEST));
        Ok(())
    }))
}
