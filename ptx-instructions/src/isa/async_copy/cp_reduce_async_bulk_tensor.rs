//! `cp.reduce.async.bulk.tensor`, from section 9.7.10.28.5.4 of the manual.

#[cfg(feature = "run")]
use crate::{
    isa::common::{delivery::Reduction, tensor_copy::store_tile},
    run::define::*,
};

crate::ptx_instruction! {
    cp.reduce.async.bulk.tensor.dim.dst.src.redOp{.load_mode}.completion_mechanism{.level::cache_hint}{.override::global_address}{.override_attribute}
                                              [tensorMap{, gAddrToOverride}{, attributeOverrideInfo}, tensorCoords], [srcMem] {,cache_policy};  as CpReduceAsyncBulkTensor

    .dst =                  { .global }
    .src =                  { .shared::cta }
    .dim =                  { .1d, .2d, .3d, .4d, .5d }
    .completion_mechanism = { .bulk_group }
    .load_mode =            { .tile, .im2col_no_offs, .im2col_no_offs::w }
    .redOp =                { .add, .min, .max, .inc, .dec, .and, .or, .xor}
    .override_attribute =   { .override::global_dim, .override::global_dim_stride }

    // Beyond the manual: the hint that it leaves undefined, a scope, and scattering.
    .level::cache_hint = { .L2::cache_hint }
    .scope = { .cta, .cluster, .gpu, .sys }

    /// Starts to combine a tile in shared memory into a tensor in global memory.
    where {
        opcode cp.reduce.async.bulk.tensor;
        expand attributeOverrideInfo = tensorSize{, lowerStride, upperStride};
        match gAddrToOverride iff .override::global_address;
        match tensorSize iff .override_attribute;
        match lowerStride iff .override::global_dim_stride;
        match cache_policy iff .level::cache_hint;

        since ptx 8.0, sm_90;
        since ptx 8.6, sm_100f | sm_110f if .tile::scatter4;
        since ptx 9.4, sm_107f if .override::global_address | .im2col_no_offs::w;

        require .2d if .tile::scatter4;
        require .dim >= 3 "the `im2col` modes need at least `.3d`"
            if .im2col_no_offs | .im2col_no_offs::w;
        require .override::global_address if .override_attribute;
        forbid .override_attribute & .load_mode & !.tile "only `.tile` can override dimensions";
        require .1d if .override::global_dim;
        forbid .1d & .override::global_dim_stride;
        async_proxy;
        run compute;

        // `ptxas` takes a register of any width for the address of the map.
        tensorMap: .b64 | .b8 or wider or .pred or variable
            not constant not offset not component;
        gAddrToOverride: .u64 only register;
        tensorSize: .dim of .u8 | .u16 only braces;
        lowerStride: .dim + -1 of .b32 only braces not integer;
        upperStride: .u16 only register;
        tensorCoords: .dim of .s32 only braces not .f16x2;
        tensorCoords: in { 0 } if .override_attribute;
        tensorCoords: 5 of .s32 not .f16x2 if .tile::scatter4;
        tensorMap: not .shared not .local not .const not .param;
        cache_policy: .u64;
        srcMem: or bare;
        modify tensorMap in tensor_map bytes unknown;
        load srcMem in .src bytes unknown;
        implies .relaxed, .gpu;
        implies .weak for srcMem;
        modify gAddrToOverride in .global bytes unknown;
        align srcMem to 128;
        align gAddrToOverride to 16;
        tensor_map tensorMap;
        join bulk;

        // `ptxas` overlooks these.
        tolerate {.scope};
        tolerate .load_mode = { .tile::scatter4 };
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    use TensorElement::*;
    let elements: &[TensorElement] = match head.atomic_operation() {
        Some(AtomicOperation::Add) => &[U32, S32, U64, F32, F32Ftz, F16, Bf16],
        Some(AtomicOperation::Min | AtomicOperation::Max) => &[U32, S32, U64, S64, F16, Bf16],
        Some(AtomicOperation::Increment | AtomicOperation::Decrement) => &[U32],
        _ => &[U32, S32, U64, S64],
    };
    let reduction = |&element: &TensorElement| {
        let type_ = DataType::from_spelling(&format!(".{element}")).unwrap_or(DataType::F32);
        let reduction = Reduction::new(head, type_)?;
        Ok((element, if element == F32 { reduction.keeping_subnormals() } else { reduction }))
    };
    store_tile(head, Some(elements.iter().map(reduction).collect::<Result<_, Unsupported>>()?))
}
