//! `mapa`, from section 9.7.10.26 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    // The other forms are cases of the first.
    mapa{.space}.type          d, a, b;  as Mapa

    mapa.shared::cluster.type  d, a, b;  as Mapa

    mapa.shared::cluster.type  d, sh, b;  as Mapa

    mapa.shared::cluster.type  d, sh + imm, b;  as Mapa

    mapa.type                  d, a, b;  as Mapa

    .space = { .shared::cluster }
    .type  = { .u32, .u64 }

    /// Maps a shared address to the same place in another CTA of the cluster.
    where {
        since ptx 7.8, sm_90;

        a: .type or variable;
        b: .u32;
        untouched a in .shared;
        pure;
        computes peer(a, b);
        run compute;

        // Beyond the manual: signed types.
        tolerate .type = { .s32, .s64 };
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    each_lane(head, |[address, rank]| [Window::in_block(address, rank.min(0xFF) as usize)])
}
