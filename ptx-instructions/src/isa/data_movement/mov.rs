//! `mov`, from section 9.7.10.3 of the manual.

crate::ptx_instruction! {
    // Only declarations tell what the source names.
    mov.type  d, a;         as Mov
    mov.type  d, sreg;      as Mov
    mov.type  d, avar;      as Mov
    mov.type  d, avar+imm;  as Mov
    mov.u32   d, fname;     as Mov
    mov.u64   d, fname;     as Mov
    mov.u32   d, kernel;    as Mov
    mov.u64   d, kernel;    as Mov

    .type = { .pred,
              .b16, .b32, .b64,
              .u16, .u32, .u64,
              .s16, .s32, .s64,
                    .f32, .f64 };

    // Beyond the manual: whole vectors.
    mov.vec.type  d, a;

    .vec = { .v2, .v4 };

    /// Copies a register, a constant, a special register or the address of a name.
    where {
        if a is name {
            since ptx 2.1 if a is function;
            since ptx 3.1, sm_35 if a is kernel;
            since ptx 3.1, sm_20 if a is .texref | a is .surfref;
            since ptx 4.3, sm_30 if a is .samplerref;
            since ptx 6.0 if a is return_parameter;
        }

        since ptx 4.0 if texmode_independent & a is .texref;
        forbid .vec & .pred;
        forbid .vec * bits(.type) > 128 "a vector has at most 128 bits";

        a: .type or variable;
        a: or special if !.f32 & !.f64;
        a: or .texref or .samplerref or .surfref if .u64;
        d, a: or packed if .b16 | .b32 | .b64;
        if .vec {
            d: .vec of .type or sink;
            a: .vec of .type or special;
            // A scalar goes to every element.
            a: .type or special or variable if length(a) = 1;
            a: not special if length(a) = 1 & (.f32 | .f64);
        }

        pure;
        computes copy(a);
        run crate::run::define::copy_bits;
    }
}
