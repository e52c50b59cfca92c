//! `tex`, from section 9.7.12.3 of the manual.

crate::ptx_instruction! {
    tex.geom.v4.dtype.ctype  d, [a, c] {, e} {, f};
    tex.geom.v4.dtype.ctype  d[|p], [a, b, c] {, e} {, f};  as TexV4

    tex.geom.v2.f16x2.ctype  d[|p], [a, c] {, e} {, f};
    tex.geom.v2.f16x2.ctype  d[|p], [a, b, c] {, e} {, f};  as TexV2

    tex.base.geom.v4.dtype.ctype   d[|p], [a, {b,} c] {, e} {, f};              as TexBaseV4
    tex.level.geom.v4.dtype.ctype  d[|p], [a, {b,} c], lod {, e} {, f};         as TexLevelV4
    tex.grad.geom.v4.dtype.ctype   d[|p], [a, {b,} c], dPdx, dPdy {, e} {, f};  as TexGradV4

    tex.base.geom.v2.f16x2.ctype   d[|p], [a, {b,} c] {, e} {, f};              as TexBaseV2
    tex.level.geom.v2.f16x2.ctype  d[|p], [a, {b,} c], lod {, e} {, f};         as TexLevelV2
    tex.grad.geom.v2.f16x2.ctype   d[|p], [a, {b,} c], dPdx, dPdy {, e} {, f};  as TexGradV2

    .geom  = { .1d, .2d, .3d, .a1d, .a2d, .cube, .acube, .2dms, .a2dms };
    .dtype = { .u32, .s32, .f16,  .f32 };
    .ctype = {       .s32, .f32 };

    // Beyond the manual: PTX 1.0 and 1.1 need no brackets.
    tex.geom.v4.dtype.ctype  d, a, c;  as TexUnbracketed

    /// Samples a texture at some coordinates.
    where {
        merge into TexV4 for tex.geom.v4.dtype.ctype d, [a, c]{, e}{, f};
        merge into TexV2 for tex.geom.v2.f16x2.ctype d, [a, c];
        optional b if TexV4 | TexV2;
        opcode tex.base, tex.level, tex.grad;
        // Without braces, only its declaration tells a lone offset from a depth to compare with.
        rename f as e-or-f;
        match e is vector | e is constant & !(e is float) | .ctype = .s32 | .3d
            if e & !e-or-f;

        since ptx 1.5 if b;
        since ptx 2.3 if .a1d | .a2d;
        since ptx 3.0 if .cube;
        since ptx 3.0, sm_20 if .acube;
        since ptx 3.1, sm_20 if .base | .level | .grad | a is register;
        since ptx 3.2 if .uni;
        since ptx 3.2, sm_30 if .2dms | .a2dms;
        since ptx 4.2, sm_53 if .f16 | .f16x2;
        since ptx 4.3 if .grad & (.cube | .acube);
        since ptx 4.3, sm_30 if e & !(e is constant) | e-or-f | b is register;
        since ptx 4.3, sm_30 if b & (a is register | !texmode_independent);
        since ptx 7.1, sm_60 if p;

        forbid TexUnbracketed & ptx 1.2 "the texture and its coordinates go in brackets: `[a, c]`";
        require b "with `texmode_independent`, a sampler comes second: `[a, b, c]`"
            if texmode_independent;
        require .ctype = .f32 if .cube | .acube;
        require .ctype = .s32 if .2dms | .a2dms;
        forbid (.level | .grad) & (.2dms | .a2dms);
        forbid length(e) > 1 | e is vector | length(e-or-f) > 1 "a cube map takes no offset"
            if (.cube | .acube) & (!b | texmode_independent);
        forbid e-or-f & (.ctype = .s32 | .3d)
            "comparing depths needs `.f32` coordinates, and is not for `.3d`";

        d: vec[0] of type[0] or sink;
        a: .texref | .u64 only register;
        a: .u32 | .u64 only register if a is .tex;
        b: .samplerref | .u64 only register;
        c: 4 of .ctype;
        c: 2 of .ctype if (.1d | .2d | .a1d) & length(c) < 4 & ptx 1.2;
        c: .ctype or braces if length(c) = 1 & .1d & ptx 1.2;
        c: .ctype only register if length(c) = 1 & !(c is vector);
        c: or indexed
            if (.a1d | .a2d | .acube | .a2dms) & (!b | texmode_independent | !(c is .f32));
        lod: .ctype or braces;
        dPdx, dPdy: 4 of .f32;
        dPdx, dPdy: 2 of .f32 if .2d | .a2d;
        dPdx, dPdy: 1 of .f32 or braces not scalar if .1d | .a1d;
        dPdx, dPdy: unknown of .f32 only braces if .cube | .acube;
        dPdx, dPdy: not punned;
        e: 4 of .s32;
        e: 2 of .s32 if !.3d & length(e) < 4;
        e: .s32 or braces if length(e) = 1 & (!(e is vector) | .1d | .a1d);
        e-or-f: .f32;
        e-or-f: .f32 | .s32 if !e;
        load a in texture bytes unknown;
        pure;

        // Beyond the manual: `.uni`.
        tolerate {.uni} if !TexUnbracketed;
        // In unified mode `ptxas` takes a sampler for the coordinates, and the rest one place late.
        forbid (.cube | .acube) & !.level & !.grad & c is vector
            | e is vector & !e-or-f & .level & length(lod) = 1
            | e is vector & !e-or-f & !.level & length(c) = 1 & !(c is vector)
            | .grad & (.cube | .acube | length(c) != length(dPdx) | length(c) = 1 & !(c is vector))
            "a sampler needs `texmode_independent` in the `.target`" if b & !texmode_independent;
        b: .texref | .surfref | .u64 only register if !texmode_independent;
        e: unknown of .s32 if b & !texmode_independent;
        // `ptxas` is lax about the length of these, and about a lone offset for `.3d`.
        lod: length(lod) of .ctype if length(lod) = 2 | length(lod) = 4;
        e: not .b32 not offset if .3d & !b & length(e) = 1;
        e-or-f: unknown of .s32 if !e & length(e-or-f) > 1;
    }
}
