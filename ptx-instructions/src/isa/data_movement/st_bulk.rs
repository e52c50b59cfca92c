//! `st.bulk`, from section 9.7.10.14 of the manual.

crate::ptx_instruction! {
    st.bulk{.weak}{.shared::cta}  [a], size, initval;

    where {
        family StBulkForm;
    }
}
