//! `subc`, from section 9.7.2.4 of the manual.

crate::ptx_instruction! {
    subc{.cc}.type  d, a, b;

    .type = { .u32, .s32, .u64, .s64 };

    where {
        family SubcForm;
    }
}
