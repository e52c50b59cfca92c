//! `mbarrier.check_layout`, from section 9.7.15.16.21 of the manual.

crate::ptx_instruction! {
    mbarrier.check_layout.layout{.ss}.b64 p, [addr];

    .layout = { .layout::v0, .layout::v1 }
    .ss = { .shared::cta }

    where {
        family MbarrierCheckLayoutForm;
    }
}
