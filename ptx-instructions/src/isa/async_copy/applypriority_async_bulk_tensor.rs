//! `applypriority.async.bulk.tensor`, from section 9.7.10.19 of the manual.

crate::ptx_instruction! {
    applypriority.async.bulk.tensor.dim{.src}.completion_mechansim{.load_mode}
       .level::eviction_priority{.override::global_address}{.override_attribute}
       [tensorMap{, gAddrToOverride}{, attributeOverrideInfo}, tensorCoords]{, im2colInfo};  as ApplypriorityAsyncBulkTensor

    .dim = { .1d, .2d, .3d, .4d, .5d };
    .level::eviction_priority = { .L2::evict_normal };
    .src = { .global };
    .override_attribute = { .override::global_dim_stride, .override::global_dim };
    .completion_mechanism = { .bulk_group };
    .load_mode = { .tile, .tile::gather4, .im2col,
                   .im2col::w, .im2col::w::128 };

    // Beyond the manual: the form misspells this variable.
    .completion_mechansim = { .completion_mechanism };

    // Beyond the manual: gathering and scattering without a dimension.
    applypriority.async.bulk.tensor{.src}.completion_mechanism.row_mode.level::eviction_priority
       {.override::global_address} [tensorMap{, gAddrToOverride}, tensorCoords];  as ApplypriorityAsyncBulkTensorRows

    .row_mode = { .tile::gather4, .tile::scatter4 };

    /// Changes the L2 eviction priority of a tile of a tensor, asynchronously.
    where {
        strict;

        rename .completion_mechansim as .completion_mechanism;
        opcode applypriority.async.bulk.tensor;
        expand attributeOverrideInfo = tensorSize{, lowerStride, upperStride};
        match gAddrToOverride iff .override::global_address;
        match tensorSize iff .override_attribute;
        match lowerStride iff .override::global_dim_stride;
        match im2colInfo iff .load_mode in { .im2col, .im2col::w, .im2col::w::128 };

        since ptx 9.4, sm_107f;

        require .dim >= 3 "the `im2col` modes need at least `.3d`" if im2colInfo;
        require .override::global_address if .override_attribute;
        forbid .override_attribute & .load_mode & !.tile "only `.tile` can override dimensions";
        require .1d if .override::global_dim;
        forbid .1d & .override::global_dim_stride;

        tensorMap: .b64 | .b8 or variable only register not component not .const not .param;
        tensorMap: only .global if .global;
        gAddrToOverride: .u64 only register;
        tensorSize: .dim of .u8 | .u16 only braces;
        lowerStride: .dim - 1 of .b32 only braces not integer;
        upperStride: .u16 only register;
        tensorCoords: .dim of .s32 only braces;
        tensorCoords: in { 0 } if .override_attribute;
        tensorCoords: 5 of .s32 if .tile::gather4 | .tile::scatter4;
        im2colInfo: 2 of .u16;
        im2colInfo: .dim - 2 of .u16 only braces if .im2col;

        untouched tensorMap in tensor_map;
        untouched gAddrToOverride in .global;
        align gAddrToOverride to 16;
        impure;
        join bulk;
        tensor_map tensorMap;
        run crate::run::define::no_effect;

        // Beyond the manual: the modes of stores, and gathering in any dimension.
        tolerate .load_mode = { .tile::scatter4, .im2col_no_offs, .im2col_no_offs::w } if .dim;
        // `ptxas` takes any register for the map, and overlooks a missing dimension.
        tensorMap: or wider or .pred;
        tolerate ApplypriorityAsyncBulkTensorRows;
    }
}
