//! `sured`, from section 9.7.13.3 of the manual.

crate::ptx_instruction! {
    sured.b.op.geom.ctype.clamp  [a,b],c;
    sured.p.op.geom.ctype.clamp  [a,b],c;

    .op    = { .add, .min, .max, .and, .or };
    .geom  = { .1d, .2d, .3d };
    .ctype = { .u32, .u64, .s32, .b32, .s64 };
    .ctype = { .b32, .b64 };
    .clamp = { .trap, .clamp, .zero };

    where {
        family SuredForm;
    }
}
