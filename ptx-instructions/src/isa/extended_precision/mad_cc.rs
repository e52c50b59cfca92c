//! `mad.cc`, from section 9.7.2.5 of the manual.

crate::ptx_instruction! {
    mad{.hi,.lo}.cc.type  d, a, b, c;  as MadCcModeType

    .type = { .u32, .s32, .u64, .s64 };

    /// Adds half of a product to an integer, and sets the carry flag.
    where {
        rename .hi as .mode;
        opcode mad.mode;

        since ptx 3.0, sm_20;
        since ptx 4.3 if .u64 | .s64;

        require .mode "`mad.cc` needs `.hi` or `.lo`";

        pure;
        run crate::isa::common::carry::multiply_add;
    }
}
