//! `nanosleep`, from section 9.7.21.2 of the manual.

crate::ptx_instruction! {
    nanosleep.u32 t;

    where {
        family NanosleepForm;
    }
}
