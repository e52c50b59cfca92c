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
        like cp_async_bulk_tensor;

        modify tensorMap in tensor_map bytes unknown;
        modify gAddrToOverride in .global bytes unknown;
        implies .relaxed, .gpu;
        implies .weak for srcMem;
        run compute;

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
