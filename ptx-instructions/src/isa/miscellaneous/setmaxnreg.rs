//! `setmaxnreg`, from section 9.7.21.5 of the manual.

crate::ptx_instruction! {
    setmaxnreg.action.sync.aligned.u32 imm-reg-count;

    .action = { .inc, .dec };

    where {
        family SetmaxnregForm;
    }
}
