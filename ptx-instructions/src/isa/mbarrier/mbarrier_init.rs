//! `mbarrier.init`, from section 9.7.15.16.12 of the manual.

crate::ptx_instruction! {
    mbarrier.init{.layout}{.shared{::cta}}.b64 [addr], count;

    .layout = { .layout::v0, .layout::v1 }

    where {
        family MbarrierInitForm;
    }
}
