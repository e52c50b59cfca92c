//! `mapa`, from section 9.7.10.26 of the manual.

crate::ptx_instruction! {
    mapa{.space}.type          d, a, b;

    mapa.shared::cluster.type  d, a, b;

    mapa.shared::cluster.type  d, sh, b;

    mapa.shared::cluster.type  d, sh + imm, b;

    mapa.type                  d, a, b;

    .space = { .shared::cluster }
    .type  = { .u32, .u64 }

    where {
        family MapaForm;
    }
}
