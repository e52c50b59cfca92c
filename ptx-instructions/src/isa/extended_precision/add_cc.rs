//! `add.cc`, from section 9.7.2.1 of the manual.

crate::ptx_instruction! {
    add.cc.type  d, a, b;

    .type = { .u32, .s32, .u64, .s64 };

    /// Adds two integers, and sets the carry flag.
    where {
        since ptx 1.2;
        since ptx 4.3, sm_20 if .u64 | .s64;
        pure;
        computes add(a, b);
        run crate::isa::common::carry::add;
    }
}
