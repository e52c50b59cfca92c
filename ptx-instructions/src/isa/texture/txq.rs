//! `txq`, from section 9.7.12.5 of the manual.

crate::ptx_instruction! {
    txq.tquery.b32         d, [a];
    txq.level.tlquery.b32  d, [a], lod;
    txq.squery.b32         d, [a];

    .tquery  = { .width, .height, .depth,
                 .channel_data_type, .channel_order,
                 .normalized_coords, .array_size,
                 .num_mipmap_levels, .num_samples};

    .tlquery = { .width, .height, .depth };

    .squery  = { .force_unnormalized_coords, .filter_mode,
                 .addr_mode_0, addr_mode_1, addr_mode_2 };

    where {
        family TxqForm;
    }
}
