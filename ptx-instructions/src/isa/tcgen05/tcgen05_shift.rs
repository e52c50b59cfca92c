//! `tcgen05.shift`, from section 9.7.18.9.3 of the manual.

#[cfg(feature = "run")]
use crate::{
    isa::common::tensor::area::{Accesses, Group},
    run::define::*,
};

crate::ptx_instruction! {
    tcgen05.shift.cta_group.down  [taddr];  as Tcgen05Shift

    .cta_group = { .cta_group::1, .cta_group::2 }

    /// Starts to move the rows of a matrix in tensor memory by one.
    where {
        opcode tcgen05.shift;

        since ptx 8.6, sm_100a | sm_103a | sm_107a | sm_110a;

        uniform .cta_group;

        taddr: .u32 or .f16x2 not variable not special;
        modify taddr in tensor bytes unknown;
        implies .async;
        join tcgen05;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    let (accesses, group, address) =
        (Accesses::new(head.queue()?, true), Group::of(head), head.operand("taddr")?);
    Ok(Operation::per_lane(move |warp, lane| {
        let address = warp.value(address, lane) as u32;
        group.ranks(warp)?.try_for_each(|rank| accesses.shift(warp, lane, rank, address))
    }))
}
