//! `suld`, from section 9.7.13.1 of the manual.

crate::ptx_instruction! {
    suld.b.geom{.cop}.vec.dtype.clamp  d, [a, b];

    .geom  = { .1d, .2d, .3d, .a1d, .a2d };
    .cop   = { .ca, .cg, .cs, .cv };
    .vec   = { none, .v2, .v4 };
    .dtype = { .b8 , .b16, .b32, .b64 };
    .clamp = { .trap, .clamp, .zero };

    where {
        family SuldForm;
    }
}
