//! `tcgen05.alloc`, `tcgen05.dealloc` and `tcgen05.relinquish_alloc_permit`, from section 9.7.18.7.1 of the manual.

#[cfg(feature = "run")]
use crate::{isa::common::tensor::area::Group, run::define::*};

crate::ptx_instruction! {
    tcgen05.alloc{.exclusive}.cta_group.sync.aligned{.shared::cta}.b32  [dst], nCols;  as Tcgen05Alloc

    tcgen05.dealloc{.exclusive}.cta_group.sync.aligned.b32              taddr, nCols;  as Tcgen05Dealloc

    tcgen05.relinquish_alloc_permit.cta_group.sync.aligned;  as Tcgen05RelinquishAllocPermit

    .cta_group = { .cta_group::1, .cta_group::2 }

    /// Allocates or frees columns of tensor memory, or gives up the right to allocate.
    where {
        strict;
        opcode tcgen05.alloc, tcgen05.dealloc, tcgen05.relinquish_alloc_permit;

        since ptx 8.6, sm_100f | sm_110f;
        since ptx 9.4 if .exclusive;

        uniform .cta_group;

        dst: .u32 | .u64;
        taddr, nCols: .u32 not function;
        nCols: in { 32, 64, 128, 256, 512 } if !.exclusive;
        nCols: in 32..=4294967264 step 32 if .exclusive;
        store dst;
        untouched taddr in tensor;
        together warp_pair if .cta_group::2;
        run compute;
    }
}

/// Each block of a pair allocates for itself. Both make the same requests, and so get the same columns.
#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    if head.has(".exclusive") {
        return Err("the tensor memory of GPUs that have `.exclusive` is not modelled".into());
    }
    let Some(columns) = head.optional("nCols") else {
        return Ok(Operation::effect(|warp| {
            warp.relinquish_tensor_memory();
            Ok(())
        }));
    };
    if let Some(address) = head.optional("taddr") {
        return Ok(Operation::effect(move |warp| {
            warp.free_tensor_memory(
                warp.common_value(address)? as u32,
                warp.common_value(columns)? as u32,
            )
        }));
    }
    let (access, group) = (head.access("dst")?, Group::of(head));
    Ok(Operation::effect(move |warp| {
        group.ranks(warp)?;
        let start = warp.allocate_tensor_memory(warp.common_value(columns)? as u32)?;
        let (lane, address) = (first(warp.lanes()), warp.first_value(access.address));
        warp.write(&access, lane, address, &start.to_le_bytes(), true)?;
        // Every lane may read the address at once, although only one has stored it.
        warp.synchronize_lanes();
        Ok(())
    }))
}
