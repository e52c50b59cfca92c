//! `wgmma.fence`, from section 9.7.17.7.1 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    wgmma.fence.sync.aligned;  as WgmmaFence

    /// Orders earlier accesses to registers before the products that follow.
    where {
        opcode wgmma.fence;

        since ptx 8.0, sm_90a;

        together warpgroup;
        implies .aligned;
        fence for wgmma;
        run compute;

        // Beyond the manual: no `.aligned`.
        optional .aligned;
    }
}

#[cfg(feature = "run")]
fn compute(_: &Head<'_>) -> Defined {
    Ok(Operation::effect(|warp| {
        warp.fence_registers();
        Ok(())
    }))
}
