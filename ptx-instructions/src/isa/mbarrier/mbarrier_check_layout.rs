//! `mbarrier.check_layout`, from section 9.7.15.16.21 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    mbarrier.check_layout.layout{.ss}.b64 p, [addr];  as MbarrierCheckLayout

    .layout = { .layout::v0, .layout::v1 }
    .ss = { .shared::cta }

    // Beyond the manual: a scope, and `.shared` without `::cta`.
    .scope = { .cta, .cluster, .gpu, .sys }

    /// Tests which layout an `mbarrier` has.
    where {
        strict;
        also .ss = { .shared };

        opcode mbarrier.check_layout;

        since ptx 9.3, sm_90;

        p: .pred;
        load addr;
        pure;
        run compute;

        // `ptxas` overlooks this.
        tolerate {.scope};
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    let (access, result, wanted) =
        (head.access("addr")?, head.operand("p")?, head.has(".layout::v1"));
    Ok(Operation::per_lane(move |warp, lane| {
        let has_report =
            warp.mbarrier_has_report(&access, lane, warp.value(access.address, lane))?;
        warp.set(result, lane, (has_report == wanted).into());
        Ok(())
    }))
}
