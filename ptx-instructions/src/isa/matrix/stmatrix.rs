//! `stmatrix`, from section 9.7.16.5.16 of the manual.

crate::ptx_instruction! {
    stmatrix.sync.aligned.shape.num{.trans}{.ss}.type [p], r;

    .shape  = {.m8n8, .m16n8};
    .num    = {.x1, .x2, .x4};
    .ss     = {.shared{::cta}};
    .type   = {.b16, .b8};

    where {
        family StmatrixForm;
        name Stmatrix;

        since ptx 7.8, sm_90;
        since ptx 8.6, sm_100f | sm_110f | sm_120f if .m16n8;

        require .b16 if .m8n8;
        require .b8 & .trans if .m16n8;

        r: .num of .b32 or .pred not integer not scalar;
        p: .u32 | .u64 not .f16x2 if !.ss;
        // A thread's address names one row.
        store p bytes 16;
    }
}
