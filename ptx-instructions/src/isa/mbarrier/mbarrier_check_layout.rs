//! `mbarrier.check_layout`, from section 9.7.15.16.21 of the manual.

crate::ptx_instruction! {
    mbarrier.check_layout.layout{.ss}.b64 p, [addr];

    .layout = { .layout::v0, .layout::v1 }
    .ss = { .shared::cta }

    // Beyond the manual: a scope, and `.shared` without `::cta`.
    .scope = { .cta, .cluster, .gpu, .sys }

    where {
        /// Tests which layout an `mbarrier` has.
        family MbarrierCheckLayoutForm;
        deny warnings;
        strict;
        also .ss = { .shared };
        tolerate {.scope};

        name MbarrierCheckLayout for mbarrier.check_layout.layout.b64;
        opcode mbarrier.check_layout;

        since ptx 9.3, sm_90;

        p: .pred;
        load addr;
        pure;
    }
}
