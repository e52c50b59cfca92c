//! `lop3`, from section 9.7.9.6 of the manual.

crate::ptx_instruction! {
    lop3.b32 d, a, b, c, immLut;
    lop3.BoolOp.b32 d|p, a, b, c, immLut, q;

    .BoolOp   = { .or , .and };

    where {
        family Lop3Form;
    }
}
