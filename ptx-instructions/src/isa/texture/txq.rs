//! `txq`, from section 9.7.12.5 of the manual.

crate::ptx_instruction! {
    txq.tquery.b32         d, [a];       as TxqTexture
    txq.level.tlquery.b32  d, [a], lod;  as TxqLevel
    txq.squery.b32         d, [a];       as TxqSampler

    .tquery  = { .width, .height, .depth,
                 .channel_data_type, .channel_order,
                 .normalized_coords, .array_size,
                 .num_mipmap_levels, .num_samples};

    .tlquery = { .width, .height, .depth };

    .squery  = { .force_unnormalized_coords, .filter_mode,
                 .addr_mode_0, addr_mode_1, addr_mode_2 };

    /// Reads a property of a texture or a sampler, such as its width.
    where {
        opcode txq.level;

        since ptx 1.5;
        since ptx 2.1 if .channel_data_type | .channel_order;
        since ptx 2.2 if .force_unnormalized_coords;
        since ptx 3.1, sm_20 if a is register;
        since ptx 4.1 if .array_size;
        since ptx 4.1, sm_20 if .num_mipmap_levels;
        since ptx 4.1, sm_30 if .num_samples;
        since ptx 4.2 if .memory_layout;
        since ptx 4.3, sm_30 if .level;

        a: .texref | .u64 not offset not variable not special;
        a: .samplerref | .u64 not offset not variable not special
            if .squery & texmode_independent | .force_unnormalized_coords;
        lod: .s32 or braces;
        untouched a in texture bytes unknown;
        pure;

        // Beyond the manual: the query that `suq` has.
        also .tquery = { .memory_layout };
        // `ptxas` is lax about the length of the level.
        lod: length(lod) of .s32 if length(lod) = 2 | length(lod) = 4;
    }
}
