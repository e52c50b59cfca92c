//! `pmevent`, from section 9.7.21.3 of the manual.

crate::ptx_instruction! {
    pmevent       a;
    pmevent.mask  a;

    where {
        family PmeventForm;
        name Pmevent;
        name PmeventMask;
        opcode pmevent.mask;

        since ptx 1.4;
        since ptx 3.0, sm_20 if .mask;

        a: .u32 not register not function in 0..=15;
        a: in 0..=65535 if .mask;

        impure;
    }
}
