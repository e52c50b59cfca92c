//! `istypep`, from section 9.7.12.6 of the manual.

crate::ptx_instruction! {
    istypep.type   p, a;

    .type = { .texref, .samplerref, .surfref };

    where {
        family IstypepForm;
    }
}
