//! `madc`, from section 9.7.2.6 of the manual.

crate::ptx_instruction! {
    madc{.hi,.lo}{.cc}.type  d, a, b, c;

    .type = { .u32, .s32, .u64, .s64 };

    where {
        family MadcForm;
    }
}
