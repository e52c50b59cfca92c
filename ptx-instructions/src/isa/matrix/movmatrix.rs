//! `movmatrix`, from section 9.7.16.5.17 of the manual.

crate::ptx_instruction! {
    movmatrix.sync.aligned.shape.trans.type d, a;

    .shape  = {.m8n8};
    .type   = {.b16};

    where {
        family MovmatrixForm;
        name Movmatrix;

        since ptx 7.8, sm_75;

        d, a: .b32 or .pred not integer;

        pure;
    }
}
