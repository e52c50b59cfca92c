//! `bfind`, from section 9.7.1.17 of the manual.

crate::ptx_instruction! {
    bfind.type           d, a;
    bfind.shiftamt.type  d, a;

    .type = { .u32, .u64,
              .s32, .s64 };

    where {
        family BfindForm;
        name BfindShiftamtType if .shiftamt;
        name BfindType;

        since ptx 2.0, sm_20;

        d: .u32 not .f16x2;

        pure;
    }
}
