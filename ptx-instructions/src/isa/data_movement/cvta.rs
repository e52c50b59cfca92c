//! `cvta`, from section 9.7.10.23 of the manual.

crate::ptx_instruction! {
    cvta.space.size  p, a;
    cvta.space.size  p, var;
    cvta.space.size  p, var+imm;

    cvta.to.space.size  p, a;

    .space = { .const, .global, .local, .shared{::cta, ::cluster}, .param{::entry} };
    .size  = { .u32, .u64 };

    where {
        family CvtaForm;
    }
}
