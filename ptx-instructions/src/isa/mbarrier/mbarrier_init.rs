//! `mbarrier.init`, from section 9.7.15.16.12 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    mbarrier.init{.layout}{.shared{::cta}}.b64 [addr], count;  as MbarrierInit

    .layout = { .layout::v0, .layout::v1 }

    /// Sets an `mbarrier` up with the number of arrivals that it expects.
    where {
        strict;
        opcode mbarrier.init;

        since ptx 7.0, sm_80;
        since ptx 7.8 if .shared::cta;
        since ptx 9.3, sm_90 if .layout;

        addr: not .global not .local not special;
        count: .u32 in 1..=1048575;
        store addr;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    let (access, count, has_report) =
        (head.access("addr")?, head.operand("count")?, head.has(".layout::v1"));
    Ok(Operation::per_lane(move |warp, lane| {
        let (address, count) = (warp.value(access.address, lane), warp.value(count, lane));
        warp.init_mbarrier(&access, lane, address, count, has_report)
    }))
}
