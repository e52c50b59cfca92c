//! `griddepcontrol`, from section 9.7.15.14 of the manual.

crate::ptx_instruction! {
    griddepcontrol.action;

    .action   = { .launch_dependents, .wait }

    where {
        family GriddepcontrolForm;
        name Griddepcontrol;

        since ptx 7.8, sm_90;

        impure;
        wait if .wait;
    }
}
