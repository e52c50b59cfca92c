//! `mbarrier.inval`, from section 9.7.15.16.13 of the manual.

crate::ptx_instruction! {
    mbarrier.inval{.shared{::cta}}.b64 [addr];

    where {
        family MbarrierInvalForm;
    }
}
