//! `nanosleep`, from section 9.7.21.2 of the manual.

crate::ptx_instruction! {
    nanosleep.u32 t;

    where {
        /// Suspends the thread for about a given number of nanoseconds.
        family NanosleepForm;
        deny warnings;
        strict;
        name Nanosleep for nanosleep.u32;

        since ptx 6.2, sm_70;

        t: .u32 not function;

        impure;
    }
}
