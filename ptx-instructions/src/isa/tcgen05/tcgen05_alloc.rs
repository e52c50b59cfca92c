//! `tcgen05.alloc`, `tcgen05.dealloc` and `tcgen05.relinquish_alloc_permit`, from section 9.7.18.7.1 of the manual.

crate::ptx_instruction! {
    tcgen05.alloc{.exclusive}.cta_group.sync.aligned{.shared::cta}.b32  [dst], nCols;

    tcgen05.dealloc{.exclusive}.cta_group.sync.aligned.b32              taddr, nCols;

    tcgen05.relinquish_alloc_permit.cta_group.sync.aligned;

    .cta_group = { .cta_group::1, .cta_group::2 }

    where {
        /// Allocates or frees columns of tensor memory, or gives up the right to allocate.
        family Tcgen05AllocForm;
        deny warnings;
        strict;
        name Tcgen05Alloc for tcgen05.alloc.cta_group.sync.aligned.b32;
        name Tcgen05Dealloc for tcgen05.dealloc.cta_group.sync.aligned.b32;
        name Tcgen05RelinquishAllocPermit for tcgen05.relinquish_alloc_permit.cta_group.sync.aligned;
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
        impure;
        together warp_pair if .cta_group::2;
    }
}
