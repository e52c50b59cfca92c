//! `cvta`, from section 9.7.10.23 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    // Only declarations tell a variable from a register.
    cvta.space.size  p, a;        as Cvta
    cvta.space.size  p, var;      as Cvta
    cvta.space.size  p, var+imm;  as Cvta

    cvta.to.space.size  p, a;  as CvtaTo

    .space = { .const, .global, .local, .shared{::cta, ::cluster}, .param{::entry} };
    .size  = { .u32, .u64 };

    /// Converts an address between a state space and the generic space.
    where {
        opcode cvta.to;

        since ptx 2.0, sm_20;
        since ptx 3.1 if .const;
        since ptx 7.7, sm_70 if .param;
        since ptx 7.8 if .shared::cta;
        since ptx 7.8, sm_90 if .shared::cluster;
        since ptx 8.3, sm_70 if .param::entry;

        a: .size or variable not function if Cvta;
        a: or .texref or .samplerref or .surfref if Cvta & .global;
        forbid a is offset & a is special "a special register is in no state space" if Cvta;
        untouched a in .space if Cvta;

        pure;
        computes to_generic(a) if Cvta;
        computes from_generic(a) if CvtaTo;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    let base = head.state_space().and_then(Window::of).ok_or("its space has no window")?.base();
    match (head.type_at(0)?, head.has(".to")) {
        (DataType::U32, _) => Err("generic addresses of 32 bits are not modelled".into()),
        _ if base == 0 => copy_bits(head),
        (_, is_to) => {
            let added = if is_to { base.wrapping_neg() } else { base };
            lanewise(head, move |address: u64| address.wrapping_add(added))
        }
    }
}
