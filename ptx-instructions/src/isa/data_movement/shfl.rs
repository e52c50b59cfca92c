//! `shfl`, from section 9.7.10.5 of the manual.

crate::ptx_instruction! {
    shfl.mode.b32  d[|p], a, b, c;

    .mode = { .up, .down, .bfly, .idx };

    where {
        family ShflForm;
    }
}
