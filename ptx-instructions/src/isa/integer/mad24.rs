//! `mad24`, from section 9.7.1.7 of the manual.

crate::ptx_instruction! {
    mad24.mode.type  d, a, b, c;
    mad24.hi.sat.s32 d, a, b, c;

    .mode = { .hi, .lo };
    .type = { .u32, .s32 };

    where {
        family Mad24Form;
        name Mad24ModeType if .mode;
        name Mad24HiSatS32 if .sat;
        opcode mad24.mode, mad24.hi;

        pure;
    }
}
