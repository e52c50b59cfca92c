//! `alloca`, from section 9.7.19.3 of the manual.

crate::ptx_instruction! {
    alloca.type  ptr, size{, immAlign};

    .type = { .u32, .u64 };

    where {
        family AllocaForm;
    }
}
