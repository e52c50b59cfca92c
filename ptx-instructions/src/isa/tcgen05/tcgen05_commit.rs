//! `tcgen05.commit`, from section 9.7.18.12.1 of the manual.

crate::ptx_instruction! {
    tcgen05.commit.cta_group.completion_mechanism{.shared::cluster}{.multicast}.b64
                                                                [mbar] {, ctaMask};

    tcgen05.commit.cta_group.completion_mechanism.sync_restrict::shared::read::mma::a{.shared::cluster}{.multicast}.b64
                                                                [mbar] {, ctaMask};

    .completion_mechanism = { .mbarrier::arrive::one }
    .cta_group            = { .cta_group::1, .cta_group::2 }
    .multicast            = { .multicast::cluster{::16b, ::32b} }

    where {
        family Tcgen05CommitForm;
    }
}
