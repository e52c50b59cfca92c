//! `mul24`, from section 9.7.1.6 of the manual.

crate::ptx_instruction! {
    mul24.mode.type  d, a, b;

    .mode = { .hi, .lo };
    .type = { .u32, .s32 };

    where {
        family Mul24Form;
        name Mul24ModeType;
        opcode mul24.mode;

        pure;
    }
}
