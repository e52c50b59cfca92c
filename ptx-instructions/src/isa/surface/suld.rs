//! `suld`, from section 9.7.13.1 of the manual.

crate::ptx_instruction! {
    suld.b.geom{.cop}.vec.dtype.clamp  d, [a, b];  as Suld

    .geom  = { .1d, .2d, .3d, .a1d, .a2d };
    .cop   = { .ca, .cg, .cs, .cv };
    .vec   = { none, .v2, .v4 };
    .dtype = { .b8 , .b16, .b32, .b64 };
    .clamp = { .trap, .clamp, .zero };

    /// Loads from a surface at some coordinates.
    where {
        opcode suld.b;

        since ptx 1.5;
        since ptx 2.0 if .clamp in { .clamp, .zero };
        since ptx 2.0, sm_20 if .cop;
        since ptx 3.0, sm_20 if .3d | .5d | .a1d | .a2d;
        since ptx 3.1, sm_20 if a is register;
        since ptx 4.3, sm_30 if .1d_buffer | .4d;

        forbid .v4 & .b64 "a vector has at most 128 bits";

        d: vec[0] of .dtype;
        // Without `.v2` or `.v4`, the elements of a vector share one value between them.
        d: length(d) of .b8 if !vec[0] & (length(d) = 2 | length(d) = 4);
        d: or wider or braces;
        d: or sink if d is vector;
        a: .surfref | .u64 only register;
        b: 4 of .s32;
        b: 2 of .s32 if !(.3d | .a2d) & length(b) < 4;
        b: .s32 or braces if length(b) = 1 & (.1d | .1d_buffer | .4d);
        b: .s32 only register if length(b) = 1 & !(b is vector);
        b: not .f16x2;
        load a in surface;
        pure if !.trap;
        partial a if .zero;

        // Beyond the manual: buffers, and the dimensions of tensors.
        tolerate .geom = { .1d_buffer, .4d, .5d };
    }
}
