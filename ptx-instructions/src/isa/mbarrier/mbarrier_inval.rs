//! `mbarrier.inval`, from section 9.7.15.16.13 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    mbarrier.inval{.shared{::cta}}.b64 [addr];  as MbarrierInval

    /// Ends the life of an `mbarrier`, so that its memory can be used again.
    where {
        strict;
        opcode mbarrier.inval;
        since ptx 7.0, sm_80;
        since ptx 7.8 if .shared::cta;
        addr: not .global not .local not special;
        store addr;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    let access = head.access("addr")?;
    Ok(Operation::per_lane(move |warp, lane| {
        warp.invalidate_mbarrier(&access, lane, warp.value(access.address, lane))
    }))
}
