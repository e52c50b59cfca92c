//! `cp.reduce.async.bulk.tensor`, from section 9.7.10.28.5.4 of the manual.

crate::ptx_instruction! {
    cp.reduce.async.bulk.tensor.dim.dst.src.redOp{.load_mode}.completion_mechanism{.level::cache_hint}{.override::global_address}{.override_attribute}
                                              [tensorMap{, gAddrToOverride}{, attributeOverrideInfo}, tensorCoords], [srcMem] {,cache_policy}

    .dst =                  { .global }
    .src =                  { .shared::cta }
    .dim =                  { .1d, .2d, .3d, .4d, .5d }
    .completion_mechanism = { .bulk_group }
    .load_mode =            { .tile, .im2col_no_offs, .im2col_no_offs::w }
    .redOp =                { .add, .min, .max, .inc, .dec, .and, .or, .xor}
    .override_attribute =   { .override::global_dim, .override::global_dim_stride }

    where {
        family CpReduceAsyncBulkTensorForm;
    }
}
