//! `add.cc`, from section 9.7.2.1 of the manual.

crate::ptx_instruction! {
    add.cc.type  d, a, b;

    .type = { .u32, .s32, .u64, .s64 };

    where {
        family AddCcForm;
    }
}
