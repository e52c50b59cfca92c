//! `addc`, from section 9.7.2.2 of the manual.

crate::ptx_instruction! {
    addc{.cc}.type  d, a, b;

    .type = { .u32, .s32, .u64, .s64 };

    where {
        family AddcForm;
    }
}
