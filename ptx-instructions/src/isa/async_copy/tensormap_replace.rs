//! `tensormap.replace`, from section 9.7.10.29 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    tensormap.replace.mode.field1{.ss}.b1024.type  [addr], new_val;       as TensormapReplaceValue
    tensormap.replace.mode.field2{.ss}.b1024.type  [addr], ord, new_val;  as TensormapReplaceDimension
    tensormap.replace.mode.field3{.ss}.b1024.type  [addr], new_val;       as TensormapReplaceSetting

    .mode    = { .tile }
    .field1  = { .global_address, .rank }
    .field2  = { .box_dim, .global_dim, .global_stride, .element_stride  }
    .field3  = { .elemtype,  .interleave_layout, .swizzle_mode, .swizzle_atomicity, .fill_mode }
    .ss      = { .global, .shared::cta }
    .type    = { .b32, .b64 }

    // Beyond the manual: the allocation class, alone or with a new address.
    tensormap.replace.mode.alloc{.ss}.b1024  [addr];  as TensormapReplaceAlloc

    .alloc   = { .alloc_small, .alloc_large, .alloc_same }

    /// Overwrites one field of a tensor map.
    where {
        strict;
        also {.alloc} if .field1;

        rename .field1 as .value_field;
        rename .field2 as .dimension_field;
        rename .field3 as .setting_field;
        opcode tensormap.replace;

        since ptx 8.3, sm_90a | sm_100f | sm_110f | sm_120f;
        since ptx 8.6, sm_100f | sm_110f | sm_120f if .swizzle_atomicity;
        since ptx 8.7, sm_100f | sm_110f | sm_120f if .elemtype & new_val >= 13;
        since ptx 8.8, sm_103a | sm_107a if .swizzle_mode & new_val = 4;
        since ptx 9.5 if .alloc;

        require .b64 iff .global_address | .global_stride;
        require .global_address if .alloc_same | (.alloc & .type);

        ord: .u32 only constant in 0..=4;
        new_val: .u32 or offset if .dimension_field & .b32;
        new_val: .u32 only constant if .setting_field;
        new_val: in 0..=15 if .elemtype;
        new_val: in 0..=2 if .interleave_layout;
        new_val: in 0..=4 if .swizzle_mode;
        new_val: in 0..=3 if .swizzle_atomicity;
        new_val: in 0..=1 if .fill_mode;
        addr: .u32 | .u64;
        modify addr bytes 128;
        align addr to 64;
        implies .weak;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    type InDimension = fn(usize) -> MapField;
    const FIELDS: [(&str, InDimension); 11] = [
        (".global_address", |_| MapField::Address),
        (".rank", |_| MapField::Rank),
        (".box_dim", MapField::BoxSize),
        (".global_dim", MapField::Size),
        (".global_stride", MapField::Stride),
        (".element_stride", MapField::ElementStride),
        (".elemtype", |_| MapField::Element),
        (".interleave_layout", |_| MapField::Interleave),
        (".swizzle_mode", |_| MapField::SwizzleMode),
        (".swizzle_atomicity", |_| MapField::SwizzleAtomicity),
        (".fill_mode", |_| MapField::Fill),
    ];
    let found = FIELDS.into_iter().find(|(word, _)| head.has(word));
    let (_, field) = found.ok_or("the manual does not describe the class of an allocation")?;
    let (access, dimension, value) =
        (head.access("addr")?, head.optional("ord"), head.operand("new_val")?);
    Ok(Operation::per_lane(move |warp, lane| {
        let field = field(dimension.map_or(0, |it| warp.value(it, lane) as usize));
        let (address, value) = (warp.value(access.address, lane), warp.value(value, lane));
        warp.modify(&access, lane, address, TensorMap::BYTES as u32, |_, bytes| {
            let mut map = TensorMap(std::array::from_fn(|index| bytes[index]));
            map.set(field, value);
            bytes.copy_from_slice(&map.0);
        })
    }))
}
