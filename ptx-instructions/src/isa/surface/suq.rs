//! `suq`, from section 9.7.13.4 of the manual.

crate::ptx_instruction! {
    suq.query.b32   d, [a];

    .query = { .width, .height, .depth,
               .channel_data_type, .channel_order,
               .array_size, .memory_layout };

    where {
        family SuqForm;
    }
}
