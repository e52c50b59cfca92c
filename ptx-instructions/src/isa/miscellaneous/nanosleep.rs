//! `nanosleep`, from section 9.7.21.2 of the manual.

crate::ptx_instruction! {
    nanosleep.u32 t;

    where {
        family NanosleepForm;
        name Nanosleep;

        since ptx 6.2, sm_70;

        t: .u32 not .f16x2 not function;

        impure;
    }
}
