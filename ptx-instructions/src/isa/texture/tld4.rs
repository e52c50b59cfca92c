//! `tld4`, from section 9.7.12.4 of the manual.

crate::ptx_instruction! {
    tld4.comp.2d.v4.dtype.f32    d[|p], [a, c] {, e} {, f};
    tld4.comp.geom.v4.dtype.f32  d[|p], [a, b, c] {, e} {, f};  as Tld4

    .comp  = { .r, .g, .b, .a };
    .geom  = { .2d, .a2d, .cube, .acube };
    .dtype = { .u32, .s32, .f32 };

    /// Gathers one component of the four texels around some coordinates.
    where {
        merge into Tld4 for tld4.comp.2d.v4.dtype.f32;
        optional b;
        // Without braces, only its declaration tells a lone offset from a depth to compare with.
        rename f as e-or-f;
        match e is vector | e is constant & !(e is float) if e & !e-or-f;

        since ptx 2.2, sm_20;
        since ptx 3.1 if a is register;
        since ptx 3.2 if .uni;
        since ptx 4.3, sm_30 if .a2d | .cube | .acube;
        since ptx 4.3, sm_30 if e & !(e is constant) | e-or-f | b is register;
        since ptx 4.3, sm_30 if b & (a is register | !texmode_independent);
        since ptx 7.1, sm_60 if p;

        require b "with `texmode_independent`, a sampler comes second: `[a, b, c]`"
            if texmode_independent;
        forbid length(e) > 1 | e is vector | length(e-or-f) > 1 "a cube map takes no offset"
            if (.cube | .acube) & (!b | texmode_independent);

        d: 4 of .dtype or sink;
        a: .texref | .u64 only register;
        b: .samplerref | .u64 only register;
        c: 4 of .f32;
        c: 2 of .f32 if .2d & length(c) < 4;
        c: .f32 only register if length(c) = 1 & !(c is vector);
        c: or indexed if (.a2d | .acube) & (!b | texmode_independent | !(c is .f32));
        e: 4 of .s32;
        e: 2 of .s32 if length(e) < 4;
        e: .s32 if length(e) = 1 & !(e is vector);
        e-or-f: .f32;
        e-or-f: .f32 | .s32 if !e;
        load a in texture bytes unknown;
        pure;

        // Beyond the manual: `.uni`.
        tolerate {.uni};
        // In unified mode `ptxas` takes a sampler for the coordinates, and the rest one place late.
        forbid (.cube | .acube) & c is vector
            "a sampler needs `texmode_independent` in the `.target`" if b & !texmode_independent;
        b: .texref | .surfref | .u64 only register if !texmode_independent;
        e: unknown of .s32 if b & !texmode_independent;
        // `ptxas` is lax about the length of a lone offset.
        e-or-f: unknown of .s32 if !e & length(e-or-f) > 1;
    }
}
