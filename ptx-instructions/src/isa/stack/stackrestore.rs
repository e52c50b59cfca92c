//! `stackrestore`, from section 9.7.19.2 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    stackrestore.type  a;  as Stackrestore

    .type = { .u32, .u64 };

    /// Sets the stack pointer back to a saved value.
    where {
        since ptx 7.3, sm_52;
        a: .type only register;
        impure;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    let pointer = head.operand("a")?;
    Ok(Operation::per_lane(move |warp, lane| warp.restore_stack(lane, warp.value(pointer, lane))))
}
