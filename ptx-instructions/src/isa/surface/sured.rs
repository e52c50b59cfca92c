//! `sured`, from section 9.7.13.3 of the manual.

crate::ptx_instruction! {
    sured.b.op.geom.ctype.clamp  [a,b],c;  as SuredB
    sured.p.op.geom.ctype.clamp  [a,b],c;  as SuredP

    .op    = { .add, .min, .max, .and, .or };
    .geom  = { .1d, .2d, .3d };
    .ctype = { .u32, .u64, .s32, .b32, .s64 };
    .ctype = { .b32, .b64 };
    .clamp = { .trap, .clamp, .zero };

    /// Combines a value atomically into a surface at some coordinates.
    where {
        opcode sured.b, sured.p;
        // The manual prints a `.ctype` for each form, and a rule below narrows that of `.p`.
        allow repeated_definition;
        like sust;

        since ptx 2.0, sm_20;
        since ptx 8.1, sm_50 if (.min | .max) & bits(.ctype) = 64;

        require .b32 if .and | .or;
        require .b32 | .b64 if .p;
        forbid .b & (.b32 | .b64) & (.add | .min | .max);
        forbid .add & (.s64 | .b64);

        c: .ctype or wider;
        modify a in surface;

        // Beyond the manual: buffers, and a dimension of tensors.
        tolerate .geom = { .1d_buffer, .4d };
    }
}
