//! `applypriority.async.bulk.tensor`, from section 9.7.10.19 of the manual.

crate::ptx_instruction! {
    applypriority.async.bulk.tensor.dim{.src}.completion_mechansim{.load_mode}
       .level::eviction_priority{.override::global_address}{.override_attribute}
       [tensorMap{, gAddrToOverride}{, attributeOverrideInfo}, tensorCoords]{, im2colInfo};

    .dim = { .1d, .2d, .3d, .4d, .5d };
    .level::eviction_priority = { .L2::evict_normal };
    .src = { .global };
    .override_attribute = { .override::global_dim_stride, .override::global_dim };
    .completion_mechanism = { .bulk_group };
    .load_mode = { .tile, .tile::gather4, .im2col,
                   .im2col::w, .im2col::w::128 };

    where {
        family ApplypriorityAsyncBulkTensorForm;
    }
}
