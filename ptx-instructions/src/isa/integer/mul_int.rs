//! `mul`, from section 9.7.1.3 of the manual.

crate::ptx_instruction! {
    mul.mode.type  d, a, b;

    .mode = { .hi, .lo, .wide };
    .type = { .u16, .u32, .u64,
              .s16, .s32, .s64 };

    /// Multiplies two integers, and keeps half or all of the product.
    where {
        opcode mul.mode;
        forbid .wide & (.u64 | .s64) "`.wide` needs a 16-bit or 32-bit type";
        d: double .type if .wide;
        pure;
        computes multiply(a, b) if !.hi;
        run crate::isa::common::integer::multiply_add;
    }
}
