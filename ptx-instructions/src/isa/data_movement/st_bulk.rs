//! `st.bulk`, from section 9.7.10.14 of the manual.

crate::ptx_instruction! {
    st.bulk{.weak}{.shared::cta}  [a], size, initval;

    where {
        family StBulkForm;
        name StBulk;
        opcode st.bulk;

        since ptx 8.6, sm_100;
        since ptx 9.0 if size is name & bits(size) = 32;

        a: .u32 | .u64 not element;
        a: not variable if .shared::cta;
        size: .u32 | .u64 not .f16x2 in 0..=16777216 step 8;
        initval: .u64 not register in { 0 };
        store a bytes size;
    }
}
