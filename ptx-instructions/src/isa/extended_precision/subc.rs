//! `subc`, from section 9.7.2.4 of the manual.

crate::ptx_instruction! {
    subc{.cc}.type  d, a, b;

    .type = { .u32, .s32, .u64, .s64 };

    // Beyond the manual: saturation.
    subc.sat.s32  d, a, b;

    /// Subtracts an integer and the borrow in the carry flag.
    where {
        like addc;
        since ptx 1.3;
        run crate::isa::common::carry::subtract;

        // Beyond the manual: 16-bit types.
        tolerate .type = { .u16, .s16 } if .type;
    }
}
