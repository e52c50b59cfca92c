//! `stmatrix`, from section 9.7.16.5.16 of the manual.

crate::ptx_instruction! {
    stmatrix.sync.aligned.shape.num{.trans}{.ss}.type [p], r;

    .shape  = {.m8n8, .m16n8};
    .num    = {.x1, .x2, .x4};
    .ss     = {.shared{::cta}};
    .type   = {.b16, .b8};

    where {
        family StmatrixForm;
    }
}
