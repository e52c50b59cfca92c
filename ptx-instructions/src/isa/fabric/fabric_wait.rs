//! `fabric.wait`, from section 9.7.11.5.6 of the manual.

crate::ptx_instruction! {
    fabric.wait.sync_restrict::reads;

    where {
        family FabricWaitForm;
    }
}
