//! `mbarrier.expect_tx`, from section 9.7.15.16.14 of the manual.

crate::ptx_instruction! {
    mbarrier.expect_tx{.sem.scope}{.space}.b64 [addr], txCount;

    .sem   = { .relaxed }
    .scope = { .cta, .cluster }
    .space = { .shared{::cta} }

    mbarrier.expect_tx{.sem.scope}{.space}{.multicast}.b64 [addr], txCount{, ctaMask};

    .sem      = { .relaxed }
    .scope    = { .cta, .cluster }
    .space    = { .shared::cluster }
    .multicast = { .multicast::cluster::32b }

    where {
        family MbarrierExpectTxForm;
    }
}
