//! `sub.cc`, from section 9.7.2.3 of the manual.

crate::ptx_instruction! {
    sub.cc.type  d, a, b;

    .type = { .u32, .s32, .u64, .s64 };

    /// Subtracts an integer, and puts the borrow in the carry flag.
    where {
        since ptx 1.3;
        since ptx 4.3, sm_20 if .u64 | .s64;
        pure;
        computes subtract(a, b);
        run crate::isa::common::carry::subtract;
    }
}
