//! `tcgen05.alloc`, `tcgen05.dealloc` and `tcgen05.relinquish_alloc_permit`, from section 9.7.18.7.1 of the manual.

crate::ptx_instruction! {
    tcgen05.alloc{.exclusive}.cta_group.sync.aligned{.shared::cta}.b32  [dst], nCols;

    tcgen05.dealloc{.exclusive}.cta_group.sync.aligned.b32              taddr, nCols;

    tcgen05.relinquish_alloc_permit.cta_group.sync.aligned;

    .cta_group = { .cta_group::1, .cta_group::2 }

    where {
        family Tcgen05AllocForm;
    }
}
