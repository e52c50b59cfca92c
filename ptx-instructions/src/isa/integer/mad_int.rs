//! `mad`, from section 9.7.1.4 of the manual.

crate::ptx_instruction! {
    mad.mode.type  d, a, b, c;
    mad.hi.sat.s32 d, a, b, c;

    .mode = { .hi, .lo, .wide };
    .type = { .u16, .u32, .u64,
              .s16, .s32, .s64 };

    /// Multiplies two integers, and adds half or all of the product to a third.
    where {
        opcode mad.mode, mad.hi;
        forbid .wide & (.u64 | .s64) "`.wide` needs a 16-bit or 32-bit type";
        d, c: double .type if .wide;
        pure;
        computes multiply_add(a, b, c) if !.hi;
        run crate::isa::common::integer::multiply_add;
    }
}
