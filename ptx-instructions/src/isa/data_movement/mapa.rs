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
        /// Maps a shared address to the same place in another CTA of the cluster.
        family MapaForm;
        deny warnings;
        name Mapa for mapa{.space}.type;
        // The other forms are cases of the first.
        merge into Mapa for mapa.shared::cluster.type d, a, b;
        merge into Mapa for mapa.shared::cluster.type d, sh, b;
        merge into Mapa for mapa.shared::cluster.type d, sh+imm, b;
        merge all into Mapa for mapa.type;

        // Beyond the manual: signed types.
        tolerate .type = { .s32, .s64 };

        since ptx 7.8, sm_90;

        a: .type or variable;
        b: .u32;
        untouched a in .shared;
        pure;
    }
}
