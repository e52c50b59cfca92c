//! `griddepcontrol`, from section 9.7.15.14 of the manual.

crate::ptx_instruction! {
    griddepcontrol.action;  as Griddepcontrol

    .action   = { .launch_dependents, .wait }

    /// Lets dependent grids start, or waits for the grids that this one depends on.
    where {
        since ptx 7.8, sm_90;
        wait if .wait;
        run crate::run::define::no_effect;
    }
}
