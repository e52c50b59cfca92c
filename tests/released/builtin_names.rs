//! The names and field types of every built-in family, as released. See `names!` for the layout.

names! {
    applypriority_async_bulk, Instruction::ApplypriorityAsyncBulk(ApplypriorityAsyncBulkForm);
    struct ApplypriorityAsyncBulk { src: Option<Src>, completion_mechanism: CompletionMechanism, level_eviction_priority: LevelEvictionPriority, a: AddressOperand, size: GeneralOperand }
    enum Src { Global }
    enum CompletionMechanism { BulkGroup }
    enum LevelEvictionPriority { L2EvictNormal }
}
names! {
    applypriority_async_bulk_tensor, Instruction::ApplypriorityAsyncBulkTensor(ApplypriorityAsyncBulkTensorForm);
    struct ApplypriorityAsyncBulkTensor { dim: Dim, src: Option<Src>, completion_mechanism: CompletionMechanism, load_mode: Option<LoadMode>, level_eviction_priority: LevelEvictionPriority, override_global_address: bool, override_attribute: Option<OverrideAttribute>, tensor_map: GeneralOperand, g_addr_to_override: Option<GeneralOperand>, tensor_size: Option<GeneralOperand>, lower_stride: Option<GeneralOperand>, upper_stride: Option<GeneralOperand>, tensor_coords: GeneralOperand, im2col_info: Option<GeneralOperand> }
    struct ApplypriorityAsyncBulkTensorRows { src: Option<Src>, completion_mechanism: CompletionMechanism, row_mode: RowMode, level_eviction_priority: LevelEvictionPriority, override_global_address: bool, tensor_map: GeneralOperand, g_addr_to_override: Option<GeneralOperand>, tensor_coords: GeneralOperand }
    enum Dim { _1d, _2d, _3d, _4d, _5d }
    enum Src { Global }
    enum CompletionMechanism { BulkGroup }
    enum LoadMode { Tile, TileGather4, Im2col, Im2colW, Im2colW128, TileScatter4, Im2colNoOffs, Im2colNoOffsW }
    enum LevelEvictionPriority { L2EvictNormal }
    enum OverrideAttribute { OverrideGlobalDimStride, OverrideGlobalDim }
    enum RowMode { TileGather4, TileScatter4 }
}
names! {
    cp_async, Instruction::CpAsync(CpAsyncForm);
    struct CpAsyncCa { shared: Shared, level_cache_hint: Option<LevelCacheHint>, level_prefetch_size: Option<LevelPrefetchSize>, dst: AddressOperand, src: AddressOperand, cp_size: CpSize, src_size_or_ignore_src: Option<GeneralOperand>, cache_policy: Option<GeneralOperand> }
    struct CpAsyncCg { shared: Shared, level_cache_hint: Option<LevelCacheHint>, level_prefetch_size: Option<LevelPrefetchSize>, dst: AddressOperand, src: AddressOperand, src_size_or_ignore_src: Option<GeneralOperand>, cache_policy: Option<GeneralOperand> }
    enum Shared { Shared, SharedCta }
    enum LevelCacheHint { L2CacheHint }
    enum LevelPrefetchSize { L2_64B, L2_128B, L2_256B, L1_32B }
    enum CpSize { _4, _8, _16 }
}
names! {
    cp_async_bulk, Instruction::CpAsyncBulk(CpAsyncBulkForm);
    struct CpAsyncBulkGlobalToCta { sem: Option<Sem>, dst: Dst, src: Src, completion_mechanism: CompletionMechanism, level_cache_hint: Option<LevelCacheHint>, ignore_oob: bool, b128: bool, dst_mem: AddressOperand, src_mem: AddressOperand, size: GeneralOperand, ignore_bytes_left: Option<GeneralOperand>, ignore_bytes_right: Option<GeneralOperand>, mbar: AddressOperand, cache_policy: Option<GeneralOperand> }
    struct CpAsyncBulkGlobalToCtaRelaxed { sem: Sem, scope: Scope, dst: Dst, src: Src, completion_mechanism: CompletionMechanism, level_cache_hint: Option<LevelCacheHint>, ignore_oob: bool, type_: Type, dst_mem: AddressOperand, src_mem: AddressOperand, size: GeneralOperand, ignore_bytes_left: Option<GeneralOperand>, ignore_bytes_right: Option<GeneralOperand>, mbar: AddressOperand, cache_policy: Option<GeneralOperand> }
    struct CpAsyncBulkGlobalToCluster { sem: Option<Sem>, dst: Dst, src: Src, completion_mechanism: CompletionMechanism, multicast: Option<Multicast>, level_cache_hint: Option<LevelCacheHint>, b128: bool, dst_mem: AddressOperand, src_mem: AddressOperand, size: GeneralOperand, mbar: AddressOperand, cta_mask: Option<GeneralOperand>, cache_policy: Option<GeneralOperand> }
    struct CpAsyncBulkGlobalToClusterRelaxed { sem: Sem, scope: Scope, dst: Dst, src: Src, completion_mechanism: CompletionMechanism, multicast: Option<Multicast>, level_cache_hint: Option<LevelCacheHint>, type_: Type, dst_mem: AddressOperand, src_mem: AddressOperand, size: GeneralOperand, mbar: AddressOperand, cta_mask: Option<GeneralOperand>, cache_policy: Option<GeneralOperand> }
    struct CpAsyncBulkCtaToCluster { sem: Option<Sem>, dst: Dst, src: Src, completion_mechanism: CompletionMechanism, b128: bool, dst_mem: AddressOperand, src_mem: AddressOperand, size: GeneralOperand, mbar: AddressOperand }
    struct CpAsyncBulkCtaToClusterRelaxed { sem: Sem, scope: Scope, dst: Dst, src: Src, completion_mechanism: CompletionMechanism, type_: Type, dst_mem: AddressOperand, src_mem: AddressOperand, size: GeneralOperand, mbar: AddressOperand }
    struct CpAsyncBulkCtaToGlobal { sem: Option<Sem>, dst: Dst, src: Src, completion_mechanism: CompletionMechanism, level_cache_hint: Option<LevelCacheHint>, cp_mask: bool, b128: bool, dst_mem: AddressOperand, src_mem: AddressOperand, size: GeneralOperand, cache_policy: Option<GeneralOperand>, byte_mask: Option<GeneralOperand> }
    struct CpAsyncBulkCtaToGlobalRelaxed { sem: Sem, scope: Scope, dst: Dst, src: Src, completion_mechanism: CompletionMechanism, level_cache_hint: Option<LevelCacheHint>, cp_mask: bool, type_: Type, dst_mem: AddressOperand, src_mem: AddressOperand, size: GeneralOperand, cache_policy: Option<GeneralOperand>, byte_mask: Option<GeneralOperand> }
    enum Sem { Weak, Relaxed }
    enum Dst { SharedCta, SharedCluster, Global }
    enum Src { Global, SharedCta }
    enum CompletionMechanism { MbarrierCompleteTxBytes, MbarrierReportDisabled, MbarrierReportValidityPer16bytes80000000, MbarrierReportValidityPer16bytes8000, MbarrierReportValidityPer16bytes80, MbarrierReportValidityPer16bytes8, MbarrierReportValidityPerElementFf, BulkGroup }
    enum LevelCacheHint { L2CacheHint }
    enum Scope { Cta, Cluster, Gpu, Sys }
    enum Type { B128 }
    enum Multicast { MulticastCluster, MulticastCluster16b, MulticastCluster32b }
}
names! {
    cp_async_bulk_commit_group, Instruction::CpAsyncBulkCommitGroup(CpAsyncBulkCommitGroupForm);
    struct CpAsyncBulkCommitGroup {  }
}
names! {
    cp_async_bulk_prefetch, Instruction::CpAsyncBulkPrefetch(CpAsyncBulkPrefetchForm);
    struct CpAsyncBulkPrefetch { src: Src, level_cache_hint: Option<LevelCacheHint>, src_mem: AddressOperand, size: GeneralOperand, cache_policy: Option<GeneralOperand> }
    struct CpAsyncBulkPrefetchEvict { src: Src, level_eviction_priority: Option<LevelEvictionPriority>, src_mem: AddressOperand, size: GeneralOperand }
    enum Src { Global }
    enum LevelCacheHint { L2CacheHint }
    enum LevelEvictionPriority { L2EvictLast }
}
names! {
    cp_async_bulk_prefetch_tensor, Instruction::CpAsyncBulkPrefetchTensor(CpAsyncBulkPrefetchTensorForm);
    struct CpAsyncBulkPrefetchTensor { dim: Dim, src: Src, load_mode: Option<LoadMode>, level_cache_hint: Option<LevelCacheHint>, override_global_address: bool, override_attribute: Option<OverrideAttribute>, tensor_map: GeneralOperand, g_addr_to_override: Option<GeneralOperand>, tensor_size: Option<GeneralOperand>, lower_stride: Option<GeneralOperand>, upper_stride: Option<GeneralOperand>, tensor_coords: GeneralOperand, im2col_info: Option<GeneralOperand>, cache_policy: Option<GeneralOperand> }
    struct CpAsyncBulkPrefetchTensorEvict { dim: Dim, src: Src, load_mode: Option<LoadMode>, level_eviction_priority: Option<LevelEvictionPriority>, override_global_address: bool, override_attribute: Option<OverrideAttribute>, tensor_map: GeneralOperand, g_addr_to_override: Option<GeneralOperand>, tensor_size: Option<GeneralOperand>, lower_stride: Option<GeneralOperand>, upper_stride: Option<GeneralOperand>, tensor_coords: GeneralOperand, im2col_info: Option<GeneralOperand> }
    enum Dim { _1d, _2d, _3d, _4d, _5d }
    enum Src { Global }
    enum LoadMode { Tile, TileGather4, Im2col, Im2colW, Im2colW128 }
    enum LevelCacheHint { L2CacheHint }
    enum OverrideAttribute { OverrideGlobalDim, OverrideGlobalDimStride }
    enum LevelEvictionPriority { L2EvictLast }
}
names! {
    cp_async_bulk_tensor, Instruction::CpAsyncBulkTensor(CpAsyncBulkTensorForm);
    struct CpAsyncBulkTensorGlobalToCta { dim: Dim, dst: Dst, src: Src, load_mode: Option<LoadMode>, completion_mechanism: CompletionMechanism, cta_group: Option<CtaGroup>, level_cache_hint: Option<LevelCacheHint>, override_global_address: bool, override_attribute: Option<OverrideAttribute>, scope: Option<Scope>, dst_mem: AddressOperand, tensor_map: GeneralOperand, g_addr_to_override: Option<GeneralOperand>, tensor_size: Option<GeneralOperand>, lower_stride: Option<GeneralOperand>, upper_stride: Option<GeneralOperand>, tensor_coords: GeneralOperand, mbar: AddressOperand, im2col_info: Option<GeneralOperand>, cache_policy: Option<GeneralOperand> }
    struct CpAsyncBulkTensorGlobalToCluster { dim: Dim, dst: Dst, src: Src, load_mode: Option<LoadMode>, completion_mechanism: CompletionMechanism, multicast: Option<Multicast>, cta_group: Option<CtaGroup>, level_cache_hint: Option<LevelCacheHint>, override_global_address: bool, override_attribute: Option<OverrideAttribute>, scope: Option<Scope>, dst_mem: AddressOperand, tensor_map: GeneralOperand, g_addr_to_override: Option<GeneralOperand>, tensor_size: Option<GeneralOperand>, lower_stride: Option<GeneralOperand>, upper_stride: Option<GeneralOperand>, tensor_coords: GeneralOperand, mbar: AddressOperand, im2col_info: Option<GeneralOperand>, cta_mask: Option<GeneralOperand>, cache_policy: Option<GeneralOperand> }
    struct CpAsyncBulkTensorCtaToGlobal { dim: Dim, dst: Dst, src: Src, load_mode: Option<LoadMode>, completion_mechanism: CompletionMechanism, level_cache_hint: Option<LevelCacheHint>, override_global_address: bool, override_attribute: Option<OverrideAttribute>, scope: Option<Scope>, tensor_map: GeneralOperand, g_addr_to_override: Option<GeneralOperand>, tensor_size: Option<GeneralOperand>, lower_stride: Option<GeneralOperand>, upper_stride: Option<GeneralOperand>, tensor_coords: GeneralOperand, src_mem: AddressOperand, cache_policy: Option<GeneralOperand> }
    enum Dim { _1d, _2d, _3d, _4d, _5d }
    enum Dst { SharedCta, SharedCluster, Global }
    enum Src { Global, SharedCta }
    enum LoadMode { Tile, TileGather4, Im2col, Im2colW, Im2colW128, TileScatter4, Im2colNoOffs, Im2colNoOffsW }
    enum CompletionMechanism { MbarrierCompleteTxBytes, MbarrierReportDisabled, MbarrierReportValidityPer16bytes80000000, MbarrierReportValidityPer16bytes8000, MbarrierReportValidityPer16bytes80, MbarrierReportValidityPer16bytes8, MbarrierReportValidityPerElementFf, BulkGroup, BulkGroupMbarrierReportDisabled, BulkGroupPer16bytes80000000, BulkGroupPer16bytes8000, BulkGroupPer16bytes80, BulkGroupPer16bytes8, BulkGroupPerElementFf }
    enum CtaGroup { CtaGroup1, CtaGroup2 }
    enum LevelCacheHint { L2CacheHint }
    enum OverrideAttribute { OverrideGlobalDim, OverrideGlobalDimStride }
    enum Scope { Cta, Cluster, Gpu, Sys }
    enum Multicast { MulticastCluster, MulticastCluster16b, MulticastCluster32b }
}
names! {
    cp_async_bulk_wait_group, Instruction::CpAsyncBulkWaitGroup(CpAsyncBulkWaitGroupForm);
    struct CpAsyncBulkWaitGroup { read: bool, sync_restrict: Option<SyncRestrict>, n: GeneralOperand }
    enum SyncRestrict { SyncRestrictProxyAsync, SyncRestrictSharedCta, SyncRestrictSharedCluster }
}
names! {
    cp_async_commit_group, Instruction::CpAsyncCommitGroup(CpAsyncCommitGroupForm);
    struct CpAsyncCommitGroup {  }
}
names! {
    cp_async_wait_group, Instruction::CpAsyncWaitGroup(CpAsyncWaitGroupForm);
    struct CpAsyncWaitGroup { n: GeneralOperand }
    struct CpAsyncWaitAll {  }
}
names! {
    cp_reduce_async_bulk, Instruction::CpReduceAsyncBulk(CpReduceAsyncBulkForm);
    struct CpReduceAsyncBulkToCluster { sem: Option<Sem>, scope: Option<Scope>, dst: Dst, src: Src, completion_mechanism: CompletionMechanism, red_op: RedOp, type_: Type, dst_mem: AddressOperand, src_mem: AddressOperand, size: GeneralOperand, mbar: AddressOperand }
    struct CpReduceAsyncBulkToGlobal { sem: Option<Sem>, scope: Option<Scope>, dst: Dst, src: Src, completion_mechanism: CompletionMechanism, level_cache_hint: Option<LevelCacheHint>, red_op: RedOp, type_: Type, dst_mem: AddressOperand, src_mem: AddressOperand, size: GeneralOperand, cache_policy: Option<GeneralOperand> }
    struct CpReduceAsyncBulkAddNoftz { sem: Option<Sem>, scope: Option<Scope>, dst: Dst, src: Src, completion_mechanism: CompletionMechanism, level_cache_hint: Option<LevelCacheHint>, type_: Type, dst_mem: AddressOperand, src_mem: AddressOperand, size: GeneralOperand, cache_policy: Option<GeneralOperand> }
    enum Sem { Relaxed }
    enum Scope { Cta, Cluster, Gpu, Sys }
    enum Dst { SharedCluster, Global }
    enum Src { SharedCta }
    enum CompletionMechanism { MbarrierCompleteTxBytes, BulkGroup }
    enum RedOp { And, Or, Xor, Add, Inc, Dec, Min, Max }
    enum Type { B32, U32, S32, B64, U64, F16, Bf16, S64, F32, F64 }
    enum LevelCacheHint { L2CacheHint }
}
names! {
    cp_reduce_async_bulk_tensor, Instruction::CpReduceAsyncBulkTensor(CpReduceAsyncBulkTensorForm);
    struct CpReduceAsyncBulkTensor { dim: Dim, dst: Dst, src: Src, red_op: RedOp, load_mode: Option<LoadMode>, completion_mechanism: CompletionMechanism, level_cache_hint: Option<LevelCacheHint>, override_global_address: bool, override_attribute: Option<OverrideAttribute>, scope: Option<Scope>, tensor_map: GeneralOperand, g_addr_to_override: Option<GeneralOperand>, tensor_size: Option<GeneralOperand>, lower_stride: Option<GeneralOperand>, upper_stride: Option<GeneralOperand>, tensor_coords: GeneralOperand, src_mem: AddressOperand, cache_policy: Option<GeneralOperand> }
    enum Dim { _1d, _2d, _3d, _4d, _5d }
    enum Dst { Global }
    enum Src { SharedCta }
    enum RedOp { Add, Min, Max, Inc, Dec, And, Or, Xor }
    enum LoadMode { Tile, Im2colNoOffs, Im2colNoOffsW, TileScatter4 }
    enum CompletionMechanism { BulkGroup }
    enum LevelCacheHint { L2CacheHint }
    enum OverrideAttribute { OverrideGlobalDim, OverrideGlobalDimStride }
    enum Scope { Cta, Cluster, Gpu, Sys }
}
names! {
    multimem_cp_async_bulk, Instruction::MultimemCpAsyncBulk(MultimemCpAsyncBulkForm);
    struct MultimemCpAsyncBulk { sem: Option<Sem>, dst: Dst, src: Src, completion_mechanism: CompletionMechanism, cp_mask: bool, dst_mem: AddressOperand, src_mem: AddressOperand, size: GeneralOperand, byte_mask: Option<GeneralOperand> }
    struct MultimemCpAsyncBulkRelaxed { sem: Option<Sem>, scope: Option<Scope>, dst: Dst, src: Src, completion_mechanism: CompletionMechanism, cp_mask: bool, type_: Type, dst_mem: AddressOperand, src_mem: AddressOperand, size: GeneralOperand, byte_mask: Option<GeneralOperand> }
    enum Sem { Weak, Relaxed }
    enum Dst { Global }
    enum Src { SharedCta }
    enum CompletionMechanism { BulkGroup }
    enum Scope { Cta, Cluster, Gpu, Sys }
    enum Type { B128 }
}
names! {
    multimem_cp_reduce_async_bulk, Instruction::MultimemCpReduceAsyncBulk(MultimemCpReduceAsyncBulkForm);
    struct MultimemCpReduceAsyncBulk { sem: Option<Sem>, scope: Option<Scope>, dst: Dst, src: Src, completion_mechanism: CompletionMechanism, red_op: RedOp, type_: Type, dst_mem: AddressOperand, src_mem: AddressOperand, size: GeneralOperand }
    struct MultimemCpReduceAsyncBulkNoftz { sem: Option<Sem>, scope: Option<Scope>, dst: Dst, src: Src, completion_mechanism: CompletionMechanism, type_: Type, dst_mem: AddressOperand, src_mem: AddressOperand, size: GeneralOperand }
    enum Sem { Relaxed }
    enum Scope { Cta, Cluster, Gpu, Sys }
    enum Dst { Global }
    enum Src { SharedCta }
    enum CompletionMechanism { BulkGroup }
    enum RedOp { And, Or, Xor, Add, Inc, Dec, Min, Max }
    enum Type { F16, Bf16, B32, U32, S32, B64, U64, S64, F32, F64 }
}
names! {
    tensormap_query, Instruction::TensormapQuery(TensormapQueryForm);
    struct TensormapQueryAllocClassLarge { ss: Option<Ss>, p: GeneralOperand, addr: AddressOperand }
    enum Ss { Global, SharedCta, Const, Param, ParamEntry }
}
names! {
    tensormap_replace, Instruction::TensormapReplace(TensormapReplaceForm);
    struct TensormapReplaceValue { mode: Mode, value_field: ValueField, ss: Option<Ss>, type_: Type, alloc: Option<Alloc>, addr: AddressOperand, new_val: GeneralOperand }
    struct TensormapReplaceDimension { mode: Mode, dimension_field: DimensionField, ss: Option<Ss>, type_: Type, addr: AddressOperand, ord: GeneralOperand, new_val: GeneralOperand }
    struct TensormapReplaceSetting { mode: Mode, setting_field: SettingField, ss: Option<Ss>, type_: Type, addr: AddressOperand, new_val: GeneralOperand }
    struct TensormapReplaceAlloc { mode: Mode, alloc: Alloc, ss: Option<Ss>, addr: AddressOperand }
    enum Mode { Tile }
    enum ValueField { GlobalAddress, Rank }
    enum Ss { Global, SharedCta }
    enum Type { B32, B64 }
    enum Alloc { AllocSmall, AllocLarge, AllocSame }
    enum DimensionField { BoxDim, GlobalDim, GlobalStride, ElementStride }
    enum SettingField { Elemtype, InterleaveLayout, SwizzleMode, SwizzleAtomicity, FillMode }
}
names! {
    selp, Instruction::Selp(SelpForm);
    struct SelpType { type_: Type, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    enum Type { B16, B32, B64, U16, U32, U64, S16, S32, S64, F32, F64 }
}
names! {
    set, Instruction::Set(SetForm);
    struct SetCmpOpFtzDtypeStype { cmp_op: CmpOp, ftz: bool, dtype: Dtype, stype: Stype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct SetBoolOpDtypeStype { cmp_op: CmpOp, bool_op: BoolOp, ftz: bool, dtype: Dtype, stype: Stype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct SetCmpOpType { cmp_op: CmpOp, type_: Type, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    enum CmpOp { Eq, Ne, Lt, Le, Gt, Ge, Lo, Ls, Hi, Hs, Equ, Neu, Ltu, Leu, Gtu, Geu, Num, Nan }
    enum Dtype { U32, S32, F32 }
    enum Stype { B16, B32, B64, U16, U32, U64, S16, S32, S64, F32, F64 }
    enum BoolOp { And, Or, Xor }
    enum Type { U8x4, S8x4, U16x2, S16x2 }
}
names! {
    set_half, Instruction::SetHalf(SetHalfForm);
    struct SetCmpOpFtzF16Stype { cmp_op: CmpOp, ftz: bool, stype: Stype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct SetBoolOpF16Stype { cmp_op: CmpOp, bool_op: BoolOp, ftz: bool, stype: Stype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct SetCmpOpBf16Stype { cmp_op: CmpOp, stype: Stype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct SetBoolOpBf16Stype { cmp_op: CmpOp, bool_op: BoolOp, stype: Stype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct SetCmpOpFtzDtypeF16 { cmp_op: CmpOp, ftz: bool, dtype: Dtype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct SetBoolOpDtypeF16 { cmp_op: CmpOp, bool_op: BoolOp, ftz: bool, dtype: Dtype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct SetCmpOpDtypeBf16 { cmp_op: CmpOp, dtype: Dtype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct SetBoolOpDtypeBf16 { cmp_op: CmpOp, bool_op: BoolOp, dtype: Dtype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct SetCmpOpFtzDtypeF16x2 { cmp_op: CmpOp, ftz: bool, dtype: Dtype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct SetBoolOpDtypeF16x2 { cmp_op: CmpOp, bool_op: BoolOp, ftz: bool, dtype: Dtype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct SetCmpOpDtypeBf16x2 { cmp_op: CmpOp, dtype: Dtype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct SetBoolOpDtypeBf16x2 { cmp_op: CmpOp, bool_op: BoolOp, dtype: Dtype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    enum CmpOp { Eq, Ne, Lt, Le, Gt, Ge, Equ, Neu, Ltu, Leu, Gtu, Geu, Num, Nan, Lo, Ls, Hi, Hs }
    enum Stype { B16, B32, B64, U16, U32, U64, S16, S32, S64, F16, F32, F64, Bf16 }
    enum BoolOp { And, Or, Xor }
    enum Dtype { U16, S16, U32, S32, F16x2, Bf16x2 }
}
names! {
    setp, Instruction::Setp(SetpForm);
    struct SetpCmpOpFtzType { cmp_op: CmpOp, ftz: bool, type_: Type, p: GeneralOperand, q: Option<GeneralOperand>, a: GeneralOperand, b: GeneralOperand }
    struct SetpCmpOpBoolOpFtzType { cmp_op: CmpOp, bool_op: BoolOp, ftz: bool, type_: Type, p: GeneralOperand, q: Option<GeneralOperand>, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    enum CmpOp { Eq, Ne, Lt, Le, Gt, Ge, Lo, Ls, Hi, Hs, Equ, Neu, Ltu, Leu, Gtu, Geu, Num, Nan }
    enum Type { B16, B32, B64, U16, U32, U64, S16, S32, S64, F32, F64 }
    enum BoolOp { And, Or, Xor }
}
names! {
    setp_half, Instruction::SetpHalf(SetpHalfForm);
    struct SetpCmpOpFtzF16 { cmp_op: CmpOp, ftz: bool, p: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct SetpCmpOpBoolOpFtzF16 { cmp_op: CmpOp, bool_op: BoolOp, ftz: bool, p: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct SetpCmpOpFtzF16x2 { cmp_op: CmpOp, ftz: bool, p: GeneralOperand, q: Option<GeneralOperand>, a: GeneralOperand, b: GeneralOperand }
    struct SetpCmpOpBoolOpFtzF16x2 { cmp_op: CmpOp, bool_op: BoolOp, ftz: bool, p: GeneralOperand, q: Option<GeneralOperand>, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct SetpCmpOpBf16 { cmp_op: CmpOp, p: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct SetpCmpOpBoolOpBf16 { cmp_op: CmpOp, bool_op: BoolOp, p: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct SetpCmpOpBf16x2 { cmp_op: CmpOp, p: GeneralOperand, q: Option<GeneralOperand>, a: GeneralOperand, b: GeneralOperand }
    struct SetpCmpOpBoolOpBf16x2 { cmp_op: CmpOp, bool_op: BoolOp, p: GeneralOperand, q: Option<GeneralOperand>, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    enum CmpOp { Eq, Ne, Lt, Le, Gt, Ge, Equ, Neu, Ltu, Leu, Gtu, Geu, Num, Nan }
    enum BoolOp { And, Or, Xor }
}
names! {
    slct, Instruction::Slct(SlctForm);
    struct SlctDtypeS32 { dtype: Dtype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct SlctFtzDtypeF32 { ftz: bool, dtype: Dtype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    enum Dtype { B16, B32, B64, U16, U32, U64, S16, S32, S64, F32, F64 }
}
names! {
    bra, Instruction::Bra(BraForm);
    struct Bra { uni: bool, tgt: GeneralOperand }
}
names! {
    brx_idx, Instruction::BrxIdx(BrxIdxForm);
    struct BrxIdx { uni: bool, index: GeneralOperand, tlist: GeneralOperand }
}
names! {
    call, Instruction::Call(CallForm);
    struct CallDirect { uni: bool, ret_param: Option<List>, func: GeneralOperand, param_list: Option<List> }
    struct CallIndirect { uni: bool, ret_param: Option<List>, fptr: GeneralOperand, param_list: Option<List>, flist_or_fproto: GeneralOperand }
}
names! {
    exit, Instruction::Exit(ExitForm);
    struct Exit {  }
}
names! {
    ret, Instruction::Ret(RetForm);
    struct Ret { uni: bool }
}
names! {
    applypriority, Instruction::Applypriority(ApplypriorityForm);
    struct Applypriority { global: bool, level_eviction_priority: LevelEvictionPriority, a: AddressOperand, size: GeneralOperand }
    enum LevelEvictionPriority { L2EvictNormal }
}
names! {
    createpolicy, Instruction::Createpolicy(CreatepolicyForm);
    struct CreatepolicyRange { global: bool, level_primary_priority: LevelPrimaryPriority, level_secondary_priority: Option<LevelSecondaryPriority>, cache_policy: GeneralOperand, a: AddressOperand, primary_size: GeneralOperand, total_size: GeneralOperand }
    struct CreatepolicyRangeFabric { level_primary_priority: LevelPrimaryPriority, level_secondary_priority: Option<LevelSecondaryPriority>, global: bool, cache_policy: GeneralOperand, a_le: GeneralOperand, a_off: GeneralOperand, primary_size: GeneralOperand, total_size: GeneralOperand }
    struct CreatepolicyFractional { level_primary_priority: LevelPrimaryPriority, level_secondary_priority: Option<LevelSecondaryPriority>, cache_policy: GeneralOperand, fraction: Option<GeneralOperand> }
    struct CreatepolicyCvt { cache_policy: GeneralOperand, access_property: GeneralOperand }
    enum LevelPrimaryPriority { L2EvictLast, L2EvictNormal, L2EvictFirst, L2EvictUnchanged }
    enum LevelSecondaryPriority { L2EvictFirst, L2EvictUnchanged }
}
names! {
    cvt, Instruction::Cvt(CvtForm);
    struct CvtIrnd { irnd: Option<Irnd>, ftz: bool, sat: bool, dtype: Dtype, atype: Atype, d: GeneralOperand, a: GeneralOperand }
    struct CvtFrnd { frnd: Option<Frnd>, ftz: bool, sat: bool, dtype: Dtype, atype: Atype, d: GeneralOperand, a: GeneralOperand }
    struct CvtF16F32 { frnd2: Frnd2, relu: bool, satfinite: bool, pzo: bool, d: GeneralOperand, a: GeneralOperand }
    struct CvtF16x2F32 { frnd2: Frnd2, relu: bool, satfinite: bool, pzo: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct CvtRsF16x2F32 { relu: bool, satfinite: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, rbits: GeneralOperand }
    struct CvtBf16F32 { frnd2: Frnd2, relu: bool, satfinite: bool, pzo: bool, d: GeneralOperand, a: GeneralOperand }
    struct CvtBf16x2F32 { frnd2: Frnd2, relu: bool, satfinite: bool, pzo: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct CvtRsBf16x2F32 { relu: bool, satfinite: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, rbits: GeneralOperand }
    struct CvtRnaTf32F32 { satfinite: bool, d: GeneralOperand, a: GeneralOperand }
    struct CvtTf32F32 { frnd2: Frnd2, satfinite: bool, relu: bool, pzo: bool, d: GeneralOperand, a: GeneralOperand }
    struct CvtF8x2F32 { frnd2: Frnd2, relu: bool, pzo: bool, scaled_n1_ue8m0: bool, f8x2type: F8x2type, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, scale_factor: Option<GeneralOperand> }
    struct CvtF8x2Fp16x2 { frnd2: Frnd2, relu: bool, pzo: bool, scaled_n1_ue8m0: bool, f8x2type: F8x2type, fp16x2type: Fp16x2type, d: GeneralOperand, a: GeneralOperand, scale_factor: Option<GeneralOperand> }
    struct CvtF16x2F8x2 { relu: bool, f8x2type: F8x2type, d: GeneralOperand, a: GeneralOperand }
    struct CvtBf16x2F8x2 { relu: bool, satfinite: bool, scaled_n2_ue8m0: bool, f8x2type: F8x2type, d: GeneralOperand, a: GeneralOperand, scale_factor: Option<GeneralOperand> }
    struct CvtRsF8x4F32 { relu: bool, f8x4type: F8x4type, d: GeneralOperand, a_b_e_f: GeneralOperand, rbits: GeneralOperand }
    struct CvtF4x2F32 { frnd2: Frnd2, relu: bool, pzo: bool, scaled_n1_ue8m0: bool, f4x2type: F4x2type, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, scale_factor: Option<GeneralOperand> }
    struct CvtF4x2Fp16x2 { frnd2: Frnd2, relu: bool, pzo: bool, scaled_n1_ue8m0: bool, f4x2type: F4x2type, fp16x2type: Fp16x2type, d: GeneralOperand, a: GeneralOperand, scale_factor: Option<GeneralOperand> }
    struct CvtF16x2F4x2 { relu: bool, f4x2type: F4x2type, d: GeneralOperand, a: GeneralOperand }
    struct CvtBf16x2F4x2 { relu: bool, satfinite: bool, scaled_n2_ue8m0: bool, f4x2type: F4x2type, d: GeneralOperand, a: GeneralOperand, scale_factor: Option<GeneralOperand> }
    struct CvtRsF4x4F32 { relu: bool, f4x4type: F4x4type, d: GeneralOperand, a_b_e_f: GeneralOperand, rbits: GeneralOperand }
    struct CvtF6x2F32 { frnd2: Frnd2, relu: bool, pzo: bool, scaled_n1_ue8m0: bool, f6x2type: F6x2type, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, scale_factor: Option<GeneralOperand> }
    struct CvtF6x2Fp16x2 { frnd2: Frnd2, relu: bool, pzo: bool, scaled_n1_ue8m0: bool, f6x2type: F6x2type, fp16x2type: Fp16x2type, d: GeneralOperand, a: GeneralOperand, scale_factor: Option<GeneralOperand> }
    struct CvtF16x2F6x2 { relu: bool, f6x2type: F6x2type, d: GeneralOperand, a: GeneralOperand }
    struct CvtBf16x2F6x2 { relu: bool, satfinite: bool, scaled_n2_ue8m0: bool, f6x2type: F6x2type, d: GeneralOperand, a: GeneralOperand, scale_factor: Option<GeneralOperand> }
    struct CvtRsF6x4F32 { relu: bool, f6x4type: F6x4type, d: GeneralOperand, a_b_e_f: GeneralOperand, rbits: GeneralOperand }
    struct CvtUe8m0x2F32 { frnd3: Frnd3, satfinite: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct CvtUe8m0x2Bf16x2 { frnd3: Frnd3, satfinite: bool, d: GeneralOperand, a: GeneralOperand }
    struct CvtBf16x2Ue8m0x2 { d: GeneralOperand, a: GeneralOperand }
    struct CvtS2f6x2F32 { frnd2: Frnd2, relu: bool, scaled_n2_ue8m0: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, scale_factor: Option<GeneralOperand> }
    struct CvtS2f6x2Bf16x2 { frnd2: Frnd2, relu: bool, scaled_n2_ue8m0: bool, d: GeneralOperand, a: GeneralOperand, scale_factor: Option<GeneralOperand> }
    struct CvtBf16x2S2f6x2 { satfinite: bool, relu: bool, scaled_n2_ue8m0: bool, d: GeneralOperand, a: GeneralOperand, scale_factor: Option<GeneralOperand> }
    struct CvtUe5m3x2F32 { frnd4: Frnd4, satfinite: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct CvtScaledUe5m3x2F32 { frnd2: Frnd2, satfinite: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, scale_factor: GeneralOperand }
    struct CvtUe5m3x2Fp16x2 { frnd4: Frnd4, satfinite: bool, fp16x2type: Fp16x2type, d: GeneralOperand, a: GeneralOperand }
    struct CvtScaledUe5m3x2Fp16x2 { frnd2: Frnd2, satfinite: bool, fp16x2type: Fp16x2type, d: GeneralOperand, a: GeneralOperand, scale_factor: GeneralOperand }
    struct CvtF16x2Ue5m3x2 { d: GeneralOperand, a: GeneralOperand }
    struct CvtBf16x2Ue5m3x2 { satfinite: bool, scaled_n2_ue8m0: bool, d: GeneralOperand, a: GeneralOperand, scale_factor: Option<GeneralOperand> }
    struct CvtPzoF16F32 { frnd: Frnd, d: GeneralOperand, a: GeneralOperand }
    struct CvtPzoBf16F32 { frnd: Frnd, ftz: bool, d: GeneralOperand, a: GeneralOperand }
    enum Irnd { Rni, Rzi, Rmi, Rpi }
    enum Dtype { U8, U16, U32, U64, S8, S16, S32, S64, Bf16, F16, F32, F64 }
    enum Atype { U8, U16, U32, U64, S8, S16, S32, S64, Bf16, F16, F32, F64 }
    enum Frnd { Rn, Rz, Rm, Rp }
    enum Frnd2 { Rn, Rz }
    enum F8x2type { E4m3x2, E5m2x2 }
    enum Fp16x2type { F16x2, Bf16x2 }
    enum F8x4type { E4m3x4, E5m2x4 }
    enum F4x2type { E2m1x2 }
    enum F4x4type { E2m1x4 }
    enum F6x2type { E2m3x2, E3m2x2 }
    enum F6x4type { E2m3x4, E3m2x4 }
    enum Frnd3 { Rz, Rp }
    enum Frnd4 { Rn, Rz, Rp }
}
names! {
    cvt_pack, Instruction::CvtPack(CvtPackForm);
    struct CvtPack { convert_type: ConvertType, ab_type: AbType, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct CvtPackCType { convert_type: ConvertType, ab_type: AbType, c_type: CType, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    enum ConvertType { U16, S16, U2, S2, U4, S4, U8, S8 }
    enum AbType { S32 }
    enum CType { B32 }
}
names! {
    cvta, Instruction::Cvta(CvtaForm);
    struct Cvta { space: Space, size: Size, p: GeneralOperand, a: GeneralOperand }
    struct CvtaTo { space: Space, size: Size, p: GeneralOperand, a: GeneralOperand }
    enum Space { Const, Global, Local, Shared, SharedCta, SharedCluster, Param, ParamEntry }
    enum Size { U32, U64 }
}
names! {
    discard, Instruction::Discard(DiscardForm);
    struct Discard { global: bool, level: Level, a: AddressOperand, size: GeneralOperand }
    enum Level { L2 }
}
names! {
    getctarank, Instruction::Getctarank(GetctarankForm);
    struct Getctarank { space: Option<Space>, type_: Type, d: GeneralOperand, a: GeneralOperand }
    enum Space { SharedCluster }
    enum Type { U32, U64, S32, S64 }
}
names! {
    isspacep, Instruction::Isspacep(IsspacepForm);
    struct Isspacep { space: Space, p: GeneralOperand, a: GeneralOperand }
    enum Space { Const, Global, Local, Shared, SharedCta, SharedCluster, Param, ParamEntry }
}
names! {
    ld, Instruction::Ld(LdForm);
    struct Ld { weak: bool, ss: Option<Ss>, cop: Option<Cop>, level_cache_hint: Option<LevelCacheHint>, level_prefetch_size: Option<LevelPrefetchSize>, vec: Option<Vec>, type_: Type, d: GeneralOperand, a: AddressOperand, unified: bool, cache_policy: Option<GeneralOperand> }
    struct LdEvict { weak: bool, ss: Option<Ss>, level1_eviction_priority: Option<Level1EvictionPriority>, level2_eviction_priority: Option<Level2EvictionPriority>, level_cache_hint: Option<LevelCacheHint>, level_prefetch_size: Option<LevelPrefetchSize>, vec: Option<Vec>, type_: Type, d: GeneralOperand, a: AddressOperand, unified: bool, cache_policy: Option<GeneralOperand> }
    struct LdVolatile { ss: Option<Ss>, level_prefetch_size: Option<LevelPrefetchSize>, vec: Option<Vec>, type_: Type, d: GeneralOperand, a: AddressOperand, unified: bool }
    struct LdRelaxed { scope: Scope, ss: Option<Ss>, level1_eviction_priority: Option<Level1EvictionPriority>, level2_eviction_priority: Option<Level2EvictionPriority>, level_cache_hint: Option<LevelCacheHint>, level_prefetch_size: Option<LevelPrefetchSize>, vec: Option<Vec>, type_: Type, d: GeneralOperand, a: AddressOperand, unified: bool, cache_policy: Option<GeneralOperand> }
    struct LdAcquire { scope: Scope, ss: Option<Ss>, level1_eviction_priority: Option<Level1EvictionPriority>, level2_eviction_priority: Option<Level2EvictionPriority>, level_cache_hint: Option<LevelCacheHint>, level_prefetch_size: Option<LevelPrefetchSize>, vec: Option<Vec>, type_: Type, d: GeneralOperand, a: AddressOperand, unified: bool, cache_policy: Option<GeneralOperand> }
    struct LdMmio { sem: Sem, global: bool, type_: Type, d: GeneralOperand, a: AddressOperand, unified: bool }
    struct LdReadonly { ss: Option<Ss>, type_: Type, d: GeneralOperand, a: AddressOperand, unified: bool }
    struct LdCopEvict { weak: bool, ss: Option<Ss>, cop: Cop, level2_eviction_priority: Level2EvictionPriority, level_cache_hint: Option<LevelCacheHint>, level_prefetch_size: Option<LevelPrefetchSize>, vec: Vec, type_: Type, d: GeneralOperand, a: AddressOperand, unified: bool, cache_policy: Option<GeneralOperand> }
    struct LdVolatileEvict { ss: Option<Ss>, level2_eviction_priority: Level2EvictionPriority, level_prefetch_size: Option<LevelPrefetchSize>, vec: Vec, type_: Type, d: GeneralOperand, a: AddressOperand, unified: bool }
    struct LdReadonlyVec { ss: Option<Ss>, level2_eviction_priority: Option<Level2EvictionPriority>, vec: Vec, type_: Type, d: GeneralOperand, a: AddressOperand, unified: bool }
    enum Ss { Const, Global, Local, Param, ParamEntry, ParamFunc, Shared, SharedCta, SharedCluster, Const0, Const1, Const2, Const3, Const4, Const5, Const6, Const7, Const8, Const9, Const10 }
    enum Cop { Ca, Cg, Cs, Lu, Cv }
    enum LevelCacheHint { L2CacheHint }
    enum LevelPrefetchSize { L2_64B, L2_128B, L2_256B, L1_32B }
    enum Vec { V2, V4, V8 }
    enum Type { B8, B16, B32, B64, B128, U8, U16, U32, U64, S8, S16, S32, S64, F32, F64 }
    enum Level1EvictionPriority { L1EvictNormal, L1EvictUnchanged, L1EvictFirst, L1EvictLast, L1NoAllocate }
    enum Level2EvictionPriority { L2EvictNormal, L2EvictFirst, L2EvictLast }
    enum Scope { Cta, Cluster, Gpu, Sys }
    enum Sem { Acquire, Relaxed }
}
names! {
    ld_global_nc, Instruction::LdGlobalNc(LdGlobalNcForm);
    struct LdGlobalNc { cop: Option<Cop>, level_cache_hint: Option<LevelCacheHint>, level_prefetch_size: Option<LevelPrefetchSize>, type_: Type, d: GeneralOperand, a: AddressOperand, unified: bool, cache_policy: Option<GeneralOperand> }
    struct LdGlobalNcVec { cop: Option<Cop>, level_cache_hint: Option<LevelCacheHint>, level_prefetch_size: Option<LevelPrefetchSize>, vec: Vec, type_: Type, d: GeneralOperand, a: AddressOperand, unified: bool, cache_policy: Option<GeneralOperand> }
    struct LdGlobalNcEvict { level1_eviction_priority: Option<Level1EvictionPriority>, level2_eviction_priority: Option<Level2EvictionPriority>, level_cache_hint: Option<LevelCacheHint>, level_prefetch_size: Option<LevelPrefetchSize>, type_: Type, d: GeneralOperand, a: AddressOperand, unified: bool, cache_policy: Option<GeneralOperand> }
    struct LdGlobalNcEvictVec { level1_eviction_priority: Option<Level1EvictionPriority>, level2_eviction_priority: Option<Level2EvictionPriority>, level_cache_hint: Option<LevelCacheHint>, level_prefetch_size: Option<LevelPrefetchSize>, vec: Vec, type_: Type, d: GeneralOperand, a: AddressOperand, unified: bool, cache_policy: Option<GeneralOperand> }
    struct LdGlobalNcCopEvictVec { cop: Cop, level2_eviction_priority: Level2EvictionPriority, level_cache_hint: Option<LevelCacheHint>, level_prefetch_size: Option<LevelPrefetchSize>, vec: Vec, type_: Type, d: GeneralOperand, a: AddressOperand, unified: bool, cache_policy: Option<GeneralOperand> }
    struct LdGlobalNcReadonly { level2_eviction_priority: Option<Level2EvictionPriority>, vec: Option<Vec>, type_: Type, d: GeneralOperand, a: AddressOperand, unified: bool }
    enum Cop { Ca, Cg, Cs }
    enum LevelCacheHint { L2CacheHint }
    enum LevelPrefetchSize { L2_64B, L2_128B, L2_256B, L1_32B }
    enum Type { B8, B16, B32, B64, B128, U8, U16, U32, U64, S8, S16, S32, S64, F32, F64 }
    enum Vec { V2, V4, V8 }
    enum Level1EvictionPriority { L1EvictNormal, L1EvictUnchanged, L1EvictFirst, L1EvictLast, L1NoAllocate }
    enum Level2EvictionPriority { L2EvictNormal, L2EvictFirst, L2EvictLast }
}
names! {
    ldu, Instruction::Ldu(LduForm);
    struct LduSsType { ss: Option<Ss>, type_: Type, d: GeneralOperand, a: AddressOperand, unified: bool }
    struct LduSsVecType { ss: Option<Ss>, vec: Vec, type_: Type, d: GeneralOperand, a: AddressOperand, unified: bool }
    enum Ss { Global }
    enum Type { B8, B16, B32, B64, B128, U8, U16, U32, U64, S8, S16, S32, S64, F32, F64 }
    enum Vec { V2, V4 }
}
names! {
    mapa, Instruction::Mapa(MapaForm);
    struct Mapa { space: Option<Space>, type_: Type, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    enum Space { SharedCluster }
    enum Type { U32, U64, S32, S64 }
}
names! {
    mov, Instruction::Mov(MovForm);
    struct Mov { type_: Type, d: GeneralOperand, a: GeneralOperand }
    struct MovVecType { vec: Vec, type_: Type, d: GeneralOperand, a: GeneralOperand }
    enum Type { Pred, B16, B32, B64, U16, U32, U64, S16, S32, S64, F32, F64 }
    enum Vec { V2, V4 }
}
names! {
    mov_pack, Instruction::MovPack(MovPackForm);
    struct MovPack { type_: Type, d: GeneralOperand, a: GeneralOperand }
    enum Type { B16, B32, B64, B128 }
}
names! {
    multimem, Instruction::Multimem(MultimemForm);
    struct MultimemLdReduce { sem: Option<Sem>, scope: Option<Scope>, ss: Option<Ss>, op: Op, type_: Type, d: GeneralOperand, a: AddressOperand }
    struct MultimemLdReduceWeak { ss: Option<Ss>, op: Op, type_: Type, d: GeneralOperand, a: AddressOperand }
    struct MultimemSt { sem: Option<Sem>, scope: Option<Scope>, ss: Option<Ss>, type_: Type, a: AddressOperand, b: GeneralOperand }
    struct MultimemStWeak { ss: Option<Ss>, type_: Type, a: AddressOperand, b: GeneralOperand }
    struct MultimemRed { sem: Option<Sem>, scope: Option<Scope>, ss: Option<Ss>, op: Op, type_: Type, a: AddressOperand, b: GeneralOperand }
    struct MultimemLdReduceFloat { sem: Option<Sem>, scope: Option<Scope>, ss: Option<Ss>, op: Op, acc_prec: Option<AccPrec>, vec: Option<Vec>, type_: Type, d: GeneralOperand, a: AddressOperand }
    struct MultimemLdReduceWeakFloat { ss: Option<Ss>, op: Op, acc_prec: Option<AccPrec>, vec: Option<Vec>, type_: Type, d: GeneralOperand, a: AddressOperand }
    struct MultimemStFloat { sem: Option<Sem>, scope: Option<Scope>, ss: Option<Ss>, vec: Option<Vec>, type_: Type, a: AddressOperand, b: GeneralOperand }
    struct MultimemStWeakFloat { ss: Option<Ss>, vec: Option<Vec>, type_: Type, a: AddressOperand, b: GeneralOperand }
    struct MultimemRedFloat { sem: Option<Sem>, scope: Option<Scope>, ss: Option<Ss>, op: Op, vec: Option<Vec>, type_: Type, a: AddressOperand, b: GeneralOperand }
    enum Sem { Relaxed, Acquire, Release }
    enum Scope { Cta, Cluster, Gpu, Sys }
    enum Ss { Global }
    enum Op { Min, Max, Add, And, Or, Xor }
    enum Type { B32, B64, U32, U64, S32, S64, F16, F16x2, Bf16, Bf16x2, F32, F64, E5m2, E5m2x2, E5m2x4, E4m3, E4m3x2, E4m3x4 }
    enum AccPrec { AccF32, AccF16 }
    enum Vec { V2, V4, V8 }
}
names! {
    multimem_st_async, Instruction::MultimemStAsync(MultimemStAsyncForm);
    struct MultimemStAsync { sem: Sem, scope: Scope, ss: Option<Ss>, type_: Type, a: AddressOperand, b: GeneralOperand }
    enum Sem { Release }
    enum Scope { Gpu, Sys }
    enum Ss { Global }
    enum Type { B8, B16, B32, B64, U8, U16, U32, U64, S8, S16, S32, S64, F32, F64 }
}
names! {
    prefetch, Instruction::Prefetch(PrefetchForm);
    struct Prefetch { space: Option<Space>, level: Level, a: AddressOperand }
    struct PrefetchValidAddr { global: bool, level_prefetch_size: LevelPrefetchSize, a: AddressOperand }
    struct PrefetchEvict { global: bool, level_eviction_priority: LevelEvictionPriority, a: AddressOperand }
    struct Prefetchu { a: AddressOperand }
    struct PrefetchTensormap { tensormap_space: Option<TensormapSpace>, a: AddressOperand }
    struct PrefetchKindValidAddr { global: bool, kind: Kind, level_prefetch_size: LevelPrefetchSize, a: AddressOperand }
    enum Space { Global, Local }
    enum Level { L1, L2 }
    enum LevelPrefetchSize { L1_32B }
    enum LevelEvictionPriority { L2EvictLast, L2EvictNormal }
    enum TensormapSpace { Const, Param }
    enum Kind { L1, L2, L2EvictLast, L2EvictNormal, Tensormap }
}
names! {
    prmt, Instruction::Prmt(PrmtForm);
    struct Prmt { mode: Option<Mode>, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    enum Mode { F4e, B4e, Rc8, Ecl, Ecr, Rc16 }
}
names! {
    shfl, Instruction::Shfl(ShflForm);
    struct Shfl { mode: Mode, d: GeneralOperand, p: Option<GeneralOperand>, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    enum Mode { Up, Down, Bfly, Idx }
}
names! {
    shfl_sync, Instruction::ShflSync(ShflSyncForm);
    struct ShflSync { mode: Mode, no_membermask_overlap: bool, d: GeneralOperand, p: Option<GeneralOperand>, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand, membermask: GeneralOperand }
    enum Mode { Up, Down, Bfly, Idx }
}
names! {
    spcompress, Instruction::Spcompress(SpcompressForm);
    struct Spcompress { elemsize: Elemsize, idxsize: Idxsize, spfactor: Spfactor, num: Num, mdata: GeneralOperand, cdata: GeneralOperand, data: GeneralOperand, spdesc: GeneralOperand }
    enum Elemsize { B8, B16 }
    enum Idxsize { B2, B4 }
    enum Spfactor { Sp2_4 }
    enum Num { X1, X2, X4, X8, X16, X32, X64 }
}
names! {
    spdecompress, Instruction::Spdecompress(SpdecompressForm);
    struct Spdecompress { elemsize: Elemsize, idxsize: Idxsize, spfactor: Spfactor, num: Num, data: GeneralOperand, mdata: GeneralOperand, cdata: GeneralOperand }
    enum Elemsize { B8, B16 }
    enum Idxsize { B2, B4 }
    enum Spfactor { Sp1_2, Sp1_4, Sp1_8, Sp1_16, Sp2_4, Sp2_8, Sp2_16, Sp4_8, Sp4_16 }
    enum Num { X1, X2, X4, X8, X16, X32, X64 }
}
names! {
    st, Instruction::St(StForm);
    struct St { weak: bool, ss: Option<Ss>, cop: Option<Cop>, level_cache_hint: Option<LevelCacheHint>, vec: Option<Vec>, type_: Type, a: AddressOperand, b: GeneralOperand, cache_policy: Option<GeneralOperand> }
    struct StEvict { weak: bool, ss: Option<Ss>, level1_eviction_priority: Option<Level1EvictionPriority>, level2_eviction_priority: Option<Level2EvictionPriority>, level_cache_hint: Option<LevelCacheHint>, vec: Option<Vec>, type_: Type, a: AddressOperand, b: GeneralOperand, cache_policy: Option<GeneralOperand> }
    struct StVolatile { ss: Option<Ss>, vec: Option<Vec>, type_: Type, a: AddressOperand, b: GeneralOperand }
    struct StRelaxed { scope: Scope, ss: Option<Ss>, level1_eviction_priority: Option<Level1EvictionPriority>, level2_eviction_priority: Option<Level2EvictionPriority>, level_cache_hint: Option<LevelCacheHint>, vec: Option<Vec>, type_: Type, a: AddressOperand, b: GeneralOperand, cache_policy: Option<GeneralOperand> }
    struct StRelease { scope: Scope, ss: Option<Ss>, level1_eviction_priority: Option<Level1EvictionPriority>, level2_eviction_priority: Option<Level2EvictionPriority>, level_cache_hint: Option<LevelCacheHint>, vec: Option<Vec>, type_: Type, a: AddressOperand, b: GeneralOperand, cache_policy: Option<GeneralOperand> }
    struct StMmio { sem: Sem, global: bool, type_: Type, a: AddressOperand, b: GeneralOperand }
    struct StCopEvict { weak: bool, ss: Option<Ss>, cop: Cop, level2_eviction_priority: Level2EvictionPriority, level_cache_hint: Option<LevelCacheHint>, vec: Vec, type_: Type, a: AddressOperand, b: GeneralOperand, cache_policy: Option<GeneralOperand> }
    struct StVolatileEvict { ss: Option<Ss>, level2_eviction_priority: Level2EvictionPriority, vec: Vec, type_: Type, a: AddressOperand, b: GeneralOperand }
    enum Ss { Global, Local, Param, ParamFunc, Shared, SharedCta, SharedCluster }
    enum Cop { Wb, Cg, Cs, Wt }
    enum LevelCacheHint { L2CacheHint }
    enum Vec { V2, V4, V8 }
    enum Type { B8, B16, B32, B64, B128, U8, U16, U32, U64, S8, S16, S32, S64, F32, F64 }
    enum Level1EvictionPriority { L1EvictNormal, L1EvictUnchanged, L1EvictFirst, L1EvictLast, L1NoAllocate }
    enum Level2EvictionPriority { L2EvictNormal, L2EvictFirst, L2EvictLast }
    enum Scope { Cta, Cluster, Gpu, Sys }
    enum Sem { Release, Relaxed }
}
names! {
    st_async, Instruction::StAsync(StAsyncForm);
    struct StAsync { weak: bool, ss: Option<Ss>, completion_mechanism: CompletionMechanism, vec: Option<Vec>, type_: Type, a: AddressOperand, b: GeneralOperand, mbar: AddressOperand }
    struct StAsyncCluster { scope: Option<Scope>, ss: Option<Ss>, completion_mechanism: CompletionMechanism, vec: Option<Vec>, type_: Type, a: AddressOperand, b: GeneralOperand, mbar: AddressOperand }
    struct StAsyncRelease { mmio: bool, sem: Sem, scope: Scope, ss: Option<Ss>, type_: Type, a: AddressOperand, b: GeneralOperand }
    struct StAsyncShared { weak: bool, ss: Ss, vec: Option<Vec>, type_: Type, a: AddressOperand, b: GeneralOperand, mbar: AddressOperand }
    struct StAsyncUnordered { weak: bool, scope: Option<Scope>, ss: Option<Ss>, completion_mechanism: Option<CompletionMechanism>, type_: Type, a: AddressOperand, b: GeneralOperand }
    enum Ss { SharedCluster, Shared, SharedCta, Global }
    enum CompletionMechanism { MbarrierCompleteTxBytes }
    enum Vec { V2, V4 }
    enum Type { B32, B64, B128, U32, U64, S32, S64, F32, F64, B8, B16, U8, U16, S8, S16 }
    enum Scope { Cluster, Gpu, Sys }
    enum Sem { Release }
}
names! {
    st_bulk, Instruction::StBulk(StBulkForm);
    struct StBulk { weak: bool, shared_cta: bool, a: AddressOperand, size: GeneralOperand, initval: GeneralOperand }
}
names! {
    add_cc, Instruction::AddCc(AddCcForm);
    struct AddCcType { type_: Type, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    enum Type { U32, S32, U64, S64 }
}
names! {
    addc, Instruction::Addc(AddcForm);
    struct AddcCcType { cc: bool, type_: Type, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct AddcSatS32 { d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    enum Type { U32, S32, U64, S64, U16, S16 }
}
names! {
    mad_cc, Instruction::MadCc(MadCcForm);
    struct MadCcModeType { mode: Option<Mode>, type_: Type, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    enum Mode { Hi, Lo }
    enum Type { U32, S32, U64, S64 }
}
names! {
    madc, Instruction::Madc(MadcForm);
    struct MadcModeCcType { mode: Option<Mode>, cc: bool, type_: Type, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct MadcHiSatS32 { d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    enum Mode { Hi, Lo }
    enum Type { U32, S32, U64, S64, U16, S16 }
}
names! {
    sub_cc, Instruction::SubCc(SubCcForm);
    struct SubCcType { type_: Type, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    enum Type { U32, S32, U64, S64 }
}
names! {
    subc, Instruction::Subc(SubcForm);
    struct SubcCcType { cc: bool, type_: Type, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct SubcSatS32 { d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    enum Type { U32, S32, U64, S64, U16, S16 }
}
names! {
    fabric_submit, Instruction::FabricSubmit(FabricSubmitForm);
    struct FabricSubmit { submitop: Option<Submitop> }
    struct FabricSubmitCommitGroup {  }
    enum Submitop { OpRestrictFetching }
}
names! {
    fabric_try_atom, Instruction::FabricTryAtom(FabricTryAtomForm);
    struct FabricTryAtomBit { src: Src, completion_mechanism: CompletionMechanism, level_cache_hint: Option<LevelCacheHint>, sem_sco: SemSco, red_op_bit: RedOpBit, type_bit: TypeBit, dst_le_id: GeneralOperand, dst_data_off: GeneralOperand, smem_dst: AddressOperand, smem_src: AddressOperand, mbar: AddressOperand, cache_policy: Option<GeneralOperand> }
    struct FabricTryAtomExchCas { src: Src, completion_mechanism: CompletionMechanism, level_cache_hint: Option<LevelCacheHint>, sem_sco: SemSco, red_op_exch_cas: RedOpExchCas, type_exch_cas: TypeExchCas, dst_le_id: GeneralOperand, dst_data_off: GeneralOperand, smem_dst: AddressOperand, smem_src: AddressOperand, mbar: AddressOperand, cache_policy: Option<GeneralOperand> }
    struct FabricTryAtomMinMax { src: Src, completion_mechanism: CompletionMechanism, level_cache_hint: Option<LevelCacheHint>, sem_sco: SemSco, red_op_min_max: RedOpMinMax, type_min_max: TypeMinMax, dst_le_id: GeneralOperand, dst_data_off: GeneralOperand, smem_dst: AddressOperand, smem_src: AddressOperand, mbar: AddressOperand, cache_policy: Option<GeneralOperand> }
    struct FabricTryAtomAdd { src: Src, completion_mechanism: CompletionMechanism, level_cache_hint: Option<LevelCacheHint>, sem_sco: SemSco, red_op_add: RedOpAdd, type_add: TypeAdd, dst_le_id: GeneralOperand, dst_data_off: GeneralOperand, smem_dst: AddressOperand, smem_src: AddressOperand, mbar: AddressOperand, cache_policy: Option<GeneralOperand> }
    enum Src { SharedCta }
    enum CompletionMechanism { MbarrierReportFabric }
    enum LevelCacheHint { L2CacheHint }
    enum SemSco { RelaxedSys }
    enum RedOpBit { And, Xor, Or }
    enum TypeBit { B32, B64 }
    enum RedOpExchCas { Exch, Cas }
    enum TypeExchCas { B32, B64, B128 }
    enum RedOpMinMax { Min, Max }
    enum TypeMinMax { U32, U64, F16x2, Bf16x2, S32, S64 }
    enum RedOpAdd { Add }
    enum TypeAdd { U32, U64, F16x2, Bf16x2, F32, F64 }
}
names! {
    fabric_try_get, Instruction::FabricTryGet(FabricTryGetForm);
    struct FabricTryGet { dst: Dst, completion_mechanism: CompletionMechanism, level_cache_hint: Option<LevelCacheHint>, sem: Option<Sem>, scope: Option<Scope>, dst_operand: AddressOperand, src_le_id: GeneralOperand, src_data_off: GeneralOperand, size: GeneralOperand, bar: AddressOperand, cache_policy: Option<GeneralOperand> }
    enum Dst { SharedCta }
    enum CompletionMechanism { MbarrierReportFabric }
    enum LevelCacheHint { L2CacheHint }
    enum Sem { Relaxed }
    enum Scope { Sys }
}
names! {
    fabric_try_get_async_tensor, Instruction::FabricTryGetAsyncTensor(FabricTryGetAsyncTensorForm);
    struct FabricTryGetAsyncTensor { dim: Dim, dst: Dst, load_mode: Option<LoadMode>, completion_mechanism: CompletionMechanism, level_cache_hint: Option<LevelCacheHint>, override_attribute: Option<OverrideAttribute>, sem_sco: Option<SemSco>, dst_mem: AddressOperand, tensor_map: GeneralOperand, tensor_map_le_id: GeneralOperand, tensor_map_off: GeneralOperand, tensor_size: Option<GeneralOperand>, lower_stride: Option<GeneralOperand>, upper_stride: Option<GeneralOperand>, tensor_coords: GeneralOperand, mbar: AddressOperand, cache_policy: Option<GeneralOperand> }
    enum Dim { _1d, _2d, _3d, _4d, _5d }
    enum Dst { SharedCta }
    enum LoadMode { Tile }
    enum CompletionMechanism { MbarrierReportFabric }
    enum LevelCacheHint { L2CacheHint }
    enum OverrideAttribute { OverrideGlobalDim, OverrideGlobalDimStride }
    enum SemSco { RelaxedSys, Sys }
}
names! {
    fabric_try_pullred, Instruction::FabricTryPullred(FabricTryPullredForm);
    struct FabricTryPullredBit { dst: Dst, completion_mechanism: CompletionMechanism, sem: Option<Sem>, scope: Option<Scope>, red_op_bit: RedOpBit, type_bit: TypeBit, dst_operand: AddressOperand, src_le_id: GeneralOperand, src_data_off: GeneralOperand, size: GeneralOperand, bar: AddressOperand, imm_membermask: GeneralOperand }
    struct FabricTryPullredMinMax { dst: Dst, completion_mechanism: CompletionMechanism, sem: Option<Sem>, scope: Option<Scope>, red_op_min_max: RedOpMinMax, type_min_max: TypeMinMax, dst_operand: AddressOperand, src_le_id: GeneralOperand, src_data_off: GeneralOperand, size: GeneralOperand, bar: AddressOperand, imm_membermask: GeneralOperand }
    struct FabricTryPullredAdd { dst: Dst, completion_mechanism: CompletionMechanism, sem: Option<Sem>, scope: Option<Scope>, red_op_add: RedOpAdd, type_add: TypeAdd, dst_operand: AddressOperand, src_le_id: GeneralOperand, src_data_off: GeneralOperand, size: GeneralOperand, bar: AddressOperand, imm_membermask: GeneralOperand }
    struct FabricTryPullredAddAccF16 { dst: Dst, completion_mechanism: CompletionMechanism, sem: Option<Sem>, scope: Option<Scope>, red_op_add_acc16: RedOpAddAcc16, type_add_acc16: TypeAddAcc16, dst_operand: AddressOperand, src_le_id: GeneralOperand, src_data_off: GeneralOperand, size: GeneralOperand, bar: AddressOperand, imm_membermask: GeneralOperand }
    struct FabricTryPullredAddAccF32 { dst: Dst, completion_mechanism: CompletionMechanism, sem: Option<Sem>, scope: Option<Scope>, red_op_add_acc32: RedOpAddAcc32, type_add_acc32: TypeAddAcc32, dst_operand: AddressOperand, src_le_id: GeneralOperand, src_data_off: GeneralOperand, size: GeneralOperand, bar: AddressOperand, imm_membermask: GeneralOperand }
    enum Dst { SharedCta }
    enum CompletionMechanism { MbarrierReportFabric }
    enum Sem { Relaxed }
    enum Scope { Sys }
    enum RedOpBit { And, Xor, Or }
    enum TypeBit { B32, B64 }
    enum RedOpMinMax { Min, Max }
    enum TypeMinMax { U32, S32, U64, S64, Bf16, F16, E4m3, E5m2 }
    enum RedOpAdd { Add }
    enum TypeAdd { U32, U64, F16, Bf16, F32 }
    enum RedOpAddAcc16 { AddAccF16 }
    enum TypeAddAcc16 { E4m3, E5m2 }
    enum RedOpAddAcc32 { AddAccF32 }
    enum TypeAddAcc32 { F16, Bf16, E4m3, E5m2 }
}
names! {
    fabric_try_put, Instruction::FabricTryPut(FabricTryPutForm);
    struct FabricTryPut { multimem: bool, src: Src, completion_mechanism0: CompletionMechanism0, level_cache_hint: Option<LevelCacheHint>, sem: Option<Sem>, scope: Option<Scope>, dst_le_id: GeneralOperand, dst_data_off: GeneralOperand, src_operand: AddressOperand, size: GeneralOperand, bar: AddressOperand, cache_policy: Option<GeneralOperand> }
    struct FabricTryPutMasked { multimem: bool, src: Src, completion_mechanism0: CompletionMechanism0, level_cache_hint: Option<LevelCacheHint>, sem: Option<Sem>, scope: Option<Scope>, dst_le_id: GeneralOperand, dst_data_off: GeneralOperand, src_operand: AddressOperand, size: GeneralOperand, bar: AddressOperand, bytemask: GeneralOperand, cache_policy: Option<GeneralOperand> }
    struct FabricTryPutCounted { multimem: bool, src: Src, completion_mechanism1: CompletionMechanism1, level_cache_hint: Option<LevelCacheHint>, sem: Option<Sem>, scope: Option<Scope>, dst_le_id: GeneralOperand, dst_data_off: GeneralOperand, dst_counter_off: GeneralOperand, src_operand: AddressOperand, size: GeneralOperand, bar: AddressOperand, cache_policy: Option<GeneralOperand> }
    enum Src { SharedCta }
    enum CompletionMechanism0 { MbarrierReportFabric }
    enum LevelCacheHint { L2CacheHint }
    enum Sem { Relaxed }
    enum Scope { Sys }
    enum CompletionMechanism1 { MbarrierReportFabricCountedBytes }
}
names! {
    fabric_try_put_async_tensor, Instruction::FabricTryPutAsyncTensor(FabricTryPutAsyncTensorForm);
    struct FabricTryPutAsyncTensor { multimem: bool, dim: Dim, src: Src, load_mode: Option<LoadMode>, completion_mechanism0: CompletionMechanism0, level_cache_hint: Option<LevelCacheHint>, override_attribute: Option<OverrideAttribute>, sem_sco: Option<SemSco>, tensor_map: GeneralOperand, tensor_map_le_id: GeneralOperand, tensor_map_off: GeneralOperand, tensor_size: Option<GeneralOperand>, lower_stride: Option<GeneralOperand>, upper_stride: Option<GeneralOperand>, tensor_coords: GeneralOperand, src_operand: AddressOperand, size_bytes: GeneralOperand, mbar: AddressOperand, cache_policy: Option<GeneralOperand> }
    struct FabricTryPutAsyncTensorCounted { multimem: bool, dim: Dim, src: Src, load_mode: Option<LoadMode>, completion_mechanism1: CompletionMechanism1, level_cache_hint: Option<LevelCacheHint>, override_attribute: Option<OverrideAttribute>, sem_sco: Option<SemSco>, tensor_map: GeneralOperand, tensor_map_le_id: GeneralOperand, tensor_map_off: GeneralOperand, counter_off: GeneralOperand, tensor_size: Option<GeneralOperand>, lower_stride: Option<GeneralOperand>, upper_stride: Option<GeneralOperand>, tensor_coords: GeneralOperand, src_operand: AddressOperand, size_bytes: GeneralOperand, mbar: AddressOperand, cache_policy: Option<GeneralOperand> }
    enum Dim { _1d, _2d, _3d, _4d, _5d }
    enum Src { SharedCta }
    enum LoadMode { Tile }
    enum CompletionMechanism0 { MbarrierReportFabric }
    enum LevelCacheHint { L2CacheHint }
    enum OverrideAttribute { OverrideGlobalDim, OverrideGlobalDimStride }
    enum SemSco { RelaxedSys, Sys }
    enum CompletionMechanism1 { MbarrierReportFabricCountedBytes }
}
names! {
    fabric_try_red, Instruction::FabricTryRed(FabricTryRedForm);
    struct FabricTryRedBit { multimem: bool, src: Src, completion_mechanism0: CompletionMechanism0, level_cache_hint: Option<LevelCacheHint>, sem: Option<Sem>, scope: Option<Scope>, red_op_bit: RedOpBit, type_bit: TypeBit, dst_le_id: GeneralOperand, dst_data_off: GeneralOperand, src_operand: AddressOperand, size: GeneralOperand, bar: AddressOperand, cache_policy: Option<GeneralOperand> }
    struct FabricTryRedMinMax { multimem: bool, src: Src, completion_mechanism0: CompletionMechanism0, level_cache_hint: Option<LevelCacheHint>, sem: Option<Sem>, scope: Option<Scope>, red_op_min_max: RedOpMinMax, type_min_max: TypeMinMax, dst_le_id: GeneralOperand, dst_data_off: GeneralOperand, src_operand: AddressOperand, size: GeneralOperand, bar: AddressOperand, cache_policy: Option<GeneralOperand> }
    struct FabricTryRedAdd { multimem: bool, src: Src, completion_mechanism0: CompletionMechanism0, level_cache_hint: Option<LevelCacheHint>, sem: Option<Sem>, scope: Option<Scope>, red_op_arith: RedOpArith, type_add: TypeAdd, dst_le_id: GeneralOperand, dst_data_off: GeneralOperand, src_operand: AddressOperand, size: GeneralOperand, bar: AddressOperand, cache_policy: Option<GeneralOperand> }
    struct FabricTryRedBitCounted { multimem: bool, src: Src, completion_mechanism1: CompletionMechanism1, level_cache_hint: Option<LevelCacheHint>, sem: Option<Sem>, scope: Option<Scope>, red_op_bit: RedOpBit, type_bit: TypeBit, dst_le_id: GeneralOperand, dst_data_off: GeneralOperand, dst_counter_off: GeneralOperand, src_operand: AddressOperand, size: GeneralOperand, bar: AddressOperand, cache_policy: Option<GeneralOperand> }
    struct FabricTryRedMinMaxCounted { multimem: bool, src: Src, completion_mechanism1: CompletionMechanism1, level_cache_hint: Option<LevelCacheHint>, sem: Option<Sem>, scope: Option<Scope>, red_op_min_max: RedOpMinMax, type_min_max: TypeMinMax, dst_le_id: GeneralOperand, dst_data_off: GeneralOperand, dst_counter_off: GeneralOperand, src_operand: AddressOperand, size: GeneralOperand, bar: AddressOperand, cache_policy: Option<GeneralOperand> }
    struct FabricTryRedAddCounted { multimem: bool, src: Src, completion_mechanism1: CompletionMechanism1, level_cache_hint: Option<LevelCacheHint>, sem: Option<Sem>, scope: Option<Scope>, red_op_add: RedOpAdd, type_add: TypeAdd, dst_le_id: GeneralOperand, dst_data_off: GeneralOperand, dst_counter_off: GeneralOperand, src_operand: AddressOperand, size: GeneralOperand, bar: AddressOperand, cache_policy: Option<GeneralOperand> }
    enum Src { SharedCta }
    enum CompletionMechanism0 { MbarrierReportFabric }
    enum LevelCacheHint { L2CacheHint }
    enum Sem { Relaxed }
    enum Scope { Sys }
    enum RedOpBit { And, Xor, Or }
    enum TypeBit { B32, B64 }
    enum RedOpMinMax { Min, Max }
    enum TypeMinMax { U32, S32, U64, S64, F16, Bf16 }
    enum RedOpArith { Add }
    enum TypeAdd { U32, U64, F16, Bf16, F32, F64 }
    enum CompletionMechanism1 { MbarrierReportFabricCountedBytes }
    enum RedOpAdd { Add }
}
names! {
    fabric_try_red_async_tensor, Instruction::FabricTryRedAsyncTensor(FabricTryRedAsyncTensorForm);
    struct FabricTryRedAsyncTensor { multimem: bool, dim: Dim, src: Src, load_mode: Option<LoadMode>, completion_mechanism0: CompletionMechanism0, level_cache_hint: Option<LevelCacheHint>, override_attribute: Option<OverrideAttribute>, sem_sco: Option<SemSco>, red_op: RedOp, tensor_map: GeneralOperand, tensor_map_le_id: GeneralOperand, tensor_map_off: GeneralOperand, tensor_size: Option<GeneralOperand>, lower_stride: Option<GeneralOperand>, upper_stride: Option<GeneralOperand>, tensor_coords: GeneralOperand, src_operand: AddressOperand, size_bytes: GeneralOperand, mbar: AddressOperand, cache_policy: Option<GeneralOperand> }
    struct FabricTryRedAsyncTensorCounted { multimem: bool, dim: Dim, src: Src, load_mode: Option<LoadMode>, completion_mechanism1: CompletionMechanism1, level_cache_hint: Option<LevelCacheHint>, override_attribute: Option<OverrideAttribute>, sem_sco: Option<SemSco>, red_op: RedOp, tensor_map: GeneralOperand, tensor_map_le_id: GeneralOperand, tensor_map_off: GeneralOperand, counter_off: GeneralOperand, tensor_size: Option<GeneralOperand>, lower_stride: Option<GeneralOperand>, upper_stride: Option<GeneralOperand>, tensor_coords: GeneralOperand, src_operand: AddressOperand, size_bytes: GeneralOperand, mbar: AddressOperand, cache_policy: Option<GeneralOperand> }
    enum Dim { _1d, _2d, _3d, _4d, _5d }
    enum Src { SharedCta }
    enum LoadMode { Tile }
    enum CompletionMechanism0 { MbarrierReportFabric }
    enum LevelCacheHint { L2CacheHint }
    enum OverrideAttribute { OverrideGlobalDim, OverrideGlobalDimStride }
    enum SemSco { RelaxedSys, Sys }
    enum RedOp { And, Xor, Or, Add, Min, Max }
    enum CompletionMechanism1 { MbarrierReportFabricCountedBytes }
}
names! {
    fabric_wait, Instruction::FabricWait(FabricWaitForm);
    struct FabricWait {  }
    struct FabricWaitGroup { sync_restrict: SyncRestrict, n: GeneralOperand }
    enum SyncRestrict { SyncRestrictRead, SyncRestrictReads }
}
names! {
    abs_float, Instruction::AbsFloat(AbsFloatForm);
    struct AbsFtzF32 { ftz: bool, d: GeneralOperand, a: GeneralOperand }
    struct AbsF64 { d: GeneralOperand, a: GeneralOperand }
}
names! {
    add_float, Instruction::AddFloat(AddFloatForm);
    struct AddRndFtzSatF32 { rnd: Option<Rnd>, ftz: bool, sat: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct AddRndFtzF32x2 { rnd: Option<Rnd>, ftz: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct AddRndF64 { rnd: Option<Rnd>, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    enum Rnd { Rn, Rz, Rm, Rp }
}
names! {
    copysign, Instruction::Copysign(CopysignForm);
    struct CopysignType { type_: Type, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    enum Type { F32, F64 }
}
names! {
    cos, Instruction::Cos(CosForm);
    struct CosApproxFtzF32 { ftz: bool, d: GeneralOperand, a: GeneralOperand }
    struct CosApprox2piFtzF32 { d: GeneralOperand, a: GeneralOperand }
    struct CosLegacy { d: GeneralOperand, a: GeneralOperand }
}
names! {
    div_float, Instruction::DivFloat(DivFloatForm);
    struct DivApproxFtzF32 { ftz: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct DivFullFtzF32 { ftz: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct DivRndFtzF32 { rnd: Rnd, ftz: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct DivRndF64 { rnd: Rnd, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct DivLegacy { type_: Type, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    enum Rnd { Rn, Rz, Rm, Rp }
    enum Type { F32, F64 }
}
names! {
    ex2_float, Instruction::Ex2Float(Ex2FloatForm);
    struct Ex2ApproxFtzF32 { ftz: bool, d: GeneralOperand, a: GeneralOperand }
    struct Ex2Legacy { d: GeneralOperand, a: GeneralOperand }
}
names! {
    fma_float, Instruction::FmaFloat(FmaFloatForm);
    struct FmaRndFtzSatF32 { rnd: Rnd, ftz: bool, sat: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct FmaRndFtzF32x2 { rnd: Rnd, ftz: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct FmaRndF64 { rnd: Rnd, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    enum Rnd { Rn, Rz, Rm, Rp }
}
names! {
    lg2, Instruction::Lg2(Lg2Form);
    struct Lg2ApproxFtzF32 { ftz: bool, d: GeneralOperand, a: GeneralOperand }
    struct Lg2Legacy { d: GeneralOperand, a: GeneralOperand }
}
names! {
    mad_float, Instruction::MadFloat(MadFloatForm);
    struct MadFtzSatF32 { ftz: bool, sat: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct MadRndFtzSatF32 { rnd: Rnd, ftz: bool, sat: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct MadRndF64 { rnd: Rnd, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct MadLegacyF64 { d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    enum Rnd { Rn, Rz, Rm, Rp }
}
names! {
    max_float, Instruction::MaxFloat(MaxFloatForm);
    struct MaxFtzNaNXorsignAbsF32 { ftz: bool, nan: bool, xorsign_abs: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct MaxFtzNaNAbsF32 { ftz: bool, nan: bool, abs: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct MaxF64 { d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
}
names! {
    min_float, Instruction::MinFloat(MinFloatForm);
    struct MinFtzNaNXorsignAbsF32 { ftz: bool, nan: bool, xorsign_abs: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct MinFtzNaNAbsF32 { ftz: bool, nan: bool, abs: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct MinF64 { d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
}
names! {
    mul_float, Instruction::MulFloat(MulFloatForm);
    struct MulRndFtzSatF32 { rnd: Option<Rnd>, ftz: bool, sat: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct MulRndFtzF32x2 { rnd: Option<Rnd>, ftz: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct MulRndF64 { rnd: Option<Rnd>, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    enum Rnd { Rn, Rz, Rm, Rp }
}
names! {
    neg_float, Instruction::NegFloat(NegFloatForm);
    struct NegFtzF32 { ftz: bool, d: GeneralOperand, a: GeneralOperand }
    struct NegF64 { d: GeneralOperand, a: GeneralOperand }
}
names! {
    rcp, Instruction::Rcp(RcpForm);
    struct RcpApproxFtzF32 { ftz: bool, d: GeneralOperand, a: GeneralOperand }
    struct RcpRndFtzF32 { rnd: Rnd, ftz: bool, d: GeneralOperand, a: GeneralOperand }
    struct RcpRndF64 { rnd: Rnd, d: GeneralOperand, a: GeneralOperand }
    struct RcpRndFtzF64 { rnd: Rnd, d: GeneralOperand, a: GeneralOperand }
    struct RcpLegacy { d: GeneralOperand, a: GeneralOperand }
    enum Rnd { Rn, Rz, Rm, Rp }
}
names! {
    rcp_approx_ftz_f64, Instruction::RcpApproxFtzF64(RcpApproxFtzF64Form);
    struct RcpApproxFtzF64 { d: GeneralOperand, a: GeneralOperand }
}
names! {
    rsqrt, Instruction::Rsqrt(RsqrtForm);
    struct RsqrtApproxFtzF32 { ftz: bool, d: GeneralOperand, a: GeneralOperand }
    struct RsqrtApproxF64 { d: GeneralOperand, a: GeneralOperand }
    struct RsqrtLegacy { type_: Type, d: GeneralOperand, a: GeneralOperand }
    enum Type { F32, F64 }
}
names! {
    rsqrt_approx_ftz_f64, Instruction::RsqrtApproxFtzF64(RsqrtApproxFtzF64Form);
    struct RsqrtApproxFtzF64 { d: GeneralOperand, a: GeneralOperand }
}
names! {
    sin, Instruction::Sin(SinForm);
    struct SinApproxFtzF32 { ftz: bool, d: GeneralOperand, a: GeneralOperand }
    struct SinApprox2piFtzF32 { d: GeneralOperand, a: GeneralOperand }
    struct SinLegacy { d: GeneralOperand, a: GeneralOperand }
}
names! {
    sqrt, Instruction::Sqrt(SqrtForm);
    struct SqrtApproxFtzF32 { ftz: bool, d: GeneralOperand, a: GeneralOperand }
    struct SqrtRndFtzF32 { rnd: Rnd, ftz: bool, d: GeneralOperand, a: GeneralOperand }
    struct SqrtRndF64 { rnd: Rnd, d: GeneralOperand, a: GeneralOperand }
    struct SqrtLegacy { type_: Type, d: GeneralOperand, a: GeneralOperand }
    enum Rnd { Rn, Rz, Rm, Rp }
    enum Type { F32, F64 }
}
names! {
    sub_float, Instruction::SubFloat(SubFloatForm);
    struct SubRndFtzSatF32 { rnd: Option<Rnd>, ftz: bool, sat: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct SubRndFtzF32x2 { rnd: Option<Rnd>, ftz: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct SubRndF64 { rnd: Option<Rnd>, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    enum Rnd { Rn, Rz, Rm, Rp }
}
names! {
    tanh_float, Instruction::TanhFloat(TanhFloatForm);
    struct TanhApproxF32 { d: GeneralOperand, a: GeneralOperand }
}
names! {
    testp, Instruction::Testp(TestpForm);
    struct TestpOpType { op: Op, type_: Type, p: GeneralOperand, a: GeneralOperand }
    enum Op { Finite, Infinite, Number, Notanumber, Normal, Subnormal }
    enum Type { F32, F64 }
}
names! {
    abs_half, Instruction::AbsHalf(AbsHalfForm);
    struct AbsFtzF16 { ftz: bool, d: GeneralOperand, a: GeneralOperand }
    struct AbsFtzF16x2 { ftz: bool, d: GeneralOperand, a: GeneralOperand }
    struct AbsBf16 { d: GeneralOperand, a: GeneralOperand }
    struct AbsBf16x2 { d: GeneralOperand, a: GeneralOperand }
}
names! {
    add_half, Instruction::AddHalf(AddHalfForm);
    struct AddRndFtzSatF16 { rnd: Option<Rnd>, ftz: bool, sat: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct AddRndFtzSatF16x2 { rnd: Option<Rnd>, ftz: bool, sat: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct AddRndBf16 { rnd: Option<Rnd>, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct AddRndBf16x2 { rnd: Option<Rnd>, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    enum Rnd { Rn }
}
names! {
    ex2_half, Instruction::Ex2Half(Ex2HalfForm);
    struct Ex2ApproxAtype { atype: Atype, d: GeneralOperand, a: GeneralOperand }
    struct Ex2ApproxFtzBtype { btype: Btype, d: GeneralOperand, a: GeneralOperand }
    enum Atype { F16, F16x2 }
    enum Btype { Bf16, Bf16x2 }
}
names! {
    fma_half, Instruction::FmaHalf(FmaHalfForm);
    struct FmaRndFtzSatF16 { rnd: Rnd, ftz: bool, sat: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct FmaRndFtzSatF16x2 { rnd: Rnd, ftz: bool, sat: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct FmaRndFtzReluF16 { rnd: Rnd, ftz: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct FmaRndFtzReluF16x2 { rnd: Rnd, ftz: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct FmaRndReluBf16 { rnd: Rnd, relu: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct FmaRndReluBf16x2 { rnd: Rnd, relu: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct FmaRndOobReluType { rnd: Rnd, relu: bool, type_: Type, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct FmaRndOobSatType { rnd: Rnd, type_: Type, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    enum Rnd { Rn, Rz, Rm, Rp }
    enum Type { F16, F16x2, Bf16, Bf16x2 }
}
names! {
    max_half, Instruction::MaxHalf(MaxHalfForm);
    struct MaxFtzNaNXorsignAbsF16 { ftz: bool, nan: bool, xorsign_abs: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct MaxFtzNaNXorsignAbsF16x2 { ftz: bool, nan: bool, xorsign_abs: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct MaxNaNXorsignAbsBf16 { nan: bool, xorsign_abs: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct MaxNaNXorsignAbsBf16x2 { nan: bool, xorsign_abs: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
}
names! {
    min_half, Instruction::MinHalf(MinHalfForm);
    struct MinFtzNaNXorsignAbsF16 { ftz: bool, nan: bool, xorsign_abs: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct MinFtzNaNXorsignAbsF16x2 { ftz: bool, nan: bool, xorsign_abs: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct MinNaNXorsignAbsBf16 { nan: bool, xorsign_abs: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct MinNaNXorsignAbsBf16x2 { nan: bool, xorsign_abs: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
}
names! {
    mul_half, Instruction::MulHalf(MulHalfForm);
    struct MulRndFtzSatF16 { rnd: Option<Rnd>, ftz: bool, sat: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct MulRndFtzSatF16x2 { rnd: Option<Rnd>, ftz: bool, sat: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct MulRndBf16 { rnd: Option<Rnd>, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct MulRndBf16x2 { rnd: Option<Rnd>, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    enum Rnd { Rn }
}
names! {
    neg_half, Instruction::NegHalf(NegHalfForm);
    struct NegFtzF16 { ftz: bool, d: GeneralOperand, a: GeneralOperand }
    struct NegFtzF16x2 { ftz: bool, d: GeneralOperand, a: GeneralOperand }
    struct NegBf16 { d: GeneralOperand, a: GeneralOperand }
    struct NegBf16x2 { d: GeneralOperand, a: GeneralOperand }
}
names! {
    sub_half, Instruction::SubHalf(SubHalfForm);
    struct SubRndFtzSatF16 { rnd: Option<Rnd>, ftz: bool, sat: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct SubRndFtzSatF16x2 { rnd: Option<Rnd>, ftz: bool, sat: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct SubRndBf16 { rnd: Option<Rnd>, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct SubRndBf16x2 { rnd: Option<Rnd>, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    enum Rnd { Rn }
}
names! {
    tanh_half, Instruction::TanhHalf(TanhHalfForm);
    struct TanhApproxType { type_: Type, d: GeneralOperand, a: GeneralOperand }
    enum Type { F16, F16x2, Bf16, Bf16x2 }
}
names! {
    abs_int, Instruction::AbsInt(AbsIntForm);
    struct AbsType { type_: Type, d: GeneralOperand, a: GeneralOperand }
    enum Type { S16, S32, S64 }
}
names! {
    add_int, Instruction::AddInt(AddIntForm);
    struct Add { type1: Type1, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct AddSat { sat: bool, type2: Type2, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    enum Type1 { U16, U64, S16, S64 }
    enum Type2 { U32, U16x2, U8x4, S32, S16x2, S8x4 }
}
names! {
    bfe, Instruction::Bfe(BfeForm);
    struct BfeType { type_: Type, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    enum Type { U32, U64, S32, S64 }
}
names! {
    bfi, Instruction::Bfi(BfiForm);
    struct BfiType { type_: Type, f: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand, d: GeneralOperand }
    enum Type { B32, B64 }
}
names! {
    bfind, Instruction::Bfind(BfindForm);
    struct BfindType { type_: Type, d: GeneralOperand, a: GeneralOperand }
    struct BfindShiftamtType { type_: Type, d: GeneralOperand, a: GeneralOperand }
    enum Type { U32, U64, S32, S64 }
}
names! {
    bmsk, Instruction::Bmsk(BmskForm);
    struct BmskModeB32 { mode: Mode, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    enum Mode { Clamp, Wrap }
}
names! {
    brev, Instruction::Brev(BrevForm);
    struct BrevType { type_: Type, d: GeneralOperand, a: GeneralOperand }
    enum Type { B32, B64 }
}
names! {
    clmad, Instruction::Clmad(ClmadForm);
    struct ClmadModeU64 { mode: Mode, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct ClmadModeS64 { mode: Mode, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    enum Mode { Hi, Lo }
}
names! {
    clz, Instruction::Clz(ClzForm);
    struct ClzType { type_: Type, d: GeneralOperand, a: GeneralOperand }
    enum Type { B32, B64 }
}
names! {
    div_int, Instruction::DivInt(DivIntForm);
    struct DivType { type_: Type, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    enum Type { U16, U32, U64, S16, S32, S64 }
}
names! {
    dp2a, Instruction::Dp2a(Dp2aForm);
    struct Dp2aModeAtypeBtype { mode: Mode, atype: Atype, btype: Btype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    enum Mode { Lo, Hi }
    enum Atype { U32, S32 }
    enum Btype { U32, S32 }
}
names! {
    dp4a, Instruction::Dp4a(Dp4aForm);
    struct Dp4aAtypeBtype { atype: Atype, btype: Btype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    enum Atype { U32, S32 }
    enum Btype { U32, S32 }
}
names! {
    fns, Instruction::Fns(FnsForm);
    struct FnsB32 { d: GeneralOperand, mask: GeneralOperand, base: GeneralOperand, offset: GeneralOperand }
}
names! {
    mad24, Instruction::Mad24(Mad24Form);
    struct Mad24ModeType { mode: Mode, type_: Type, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct Mad24HiSatS32 { d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    enum Mode { Hi, Lo }
    enum Type { U32, S32 }
}
names! {
    mad_int, Instruction::MadInt(MadIntForm);
    struct MadModeType { mode: Mode, type_: Type, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct MadHiSatS32 { d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    enum Mode { Hi, Lo, Wide }
    enum Type { U16, U32, U64, S16, S32, S64 }
}
names! {
    max_int, Instruction::MaxInt(MaxIntForm);
    struct Max { type1: Type1, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct MaxRelu { relu: bool, type2: Type2, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    enum Type1 { U16, U32, U64, U16x2, U8x4, S16, S64 }
    enum Type2 { S16x2, S32, S8x4 }
}
names! {
    min_int, Instruction::MinInt(MinIntForm);
    struct Min { type1: Type1, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct MinRelu { relu: bool, type2: Type2, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    enum Type1 { U16, U32, U64, U16x2, U8x4, S16, S64 }
    enum Type2 { S16x2, S32, S8x4 }
}
names! {
    mul24, Instruction::Mul24(Mul24Form);
    struct Mul24ModeType { mode: Mode, type_: Type, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    enum Mode { Hi, Lo }
    enum Type { U32, S32 }
}
names! {
    mul_int, Instruction::MulInt(MulIntForm);
    struct MulModeType { mode: Mode, type_: Type, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    enum Mode { Hi, Lo, Wide }
    enum Type { U16, U32, U64, S16, S32, S64 }
}
names! {
    neg_int, Instruction::NegInt(NegIntForm);
    struct NegType { type_: Type, d: GeneralOperand, a: GeneralOperand }
    enum Type { S8x4, S16, S32, S64 }
}
names! {
    popc, Instruction::Popc(PopcForm);
    struct PopcType { type_: Type, d: GeneralOperand, a: GeneralOperand }
    enum Type { B32, B64 }
}
names! {
    rem, Instruction::Rem(RemForm);
    struct RemType { type_: Type, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    enum Type { U16, U32, U64, S16, S32, S64 }
}
names! {
    sad, Instruction::Sad(SadForm);
    struct SadType { type_: Type, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    enum Type { U16, U32, U64, S16, S32, S64 }
}
names! {
    sub_int, Instruction::SubInt(SubIntForm);
    struct Sub { type1: Type1, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    struct SubSat { sat: bool, type2: Type2, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    enum Type1 { U16, U32, U64, S16, S64 }
    enum Type2 { S32, U8x4, S8x4 }
}
names! {
    szext, Instruction::Szext(SzextForm);
    struct SzextModeType { mode: Mode, type_: Type, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    enum Mode { Clamp, Wrap }
    enum Type { U32, S32 }
}
names! {
    and, Instruction::And(AndForm);
    struct AndType { type_: Type, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    enum Type { Pred, B16, B32, B64 }
}
names! {
    cnot, Instruction::Cnot(CnotForm);
    struct CnotType { type_: Type, d: GeneralOperand, a: GeneralOperand }
    enum Type { B16, B32, B64 }
}
names! {
    lop3, Instruction::Lop3(Lop3Form);
    struct Lop3B32 { d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand, imm_lut: GeneralOperand }
    struct Lop3BoolOpB32 { bool_op: BoolOp, d: GeneralOperand, p: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand, imm_lut: GeneralOperand, q: GeneralOperand }
    enum BoolOp { Or, And }
}
names! {
    not, Instruction::Not(NotForm);
    struct NotType { type_: Type, d: GeneralOperand, a: GeneralOperand }
    enum Type { Pred, B16, B32, B64 }
}
names! {
    or, Instruction::Or(OrForm);
    struct OrType { type_: Type, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    enum Type { Pred, B16, B32, B64 }
}
names! {
    shf, Instruction::Shf(ShfForm);
    struct ShfLModeB32 { mode: Mode, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct ShfRModeB32 { mode: Mode, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    enum Mode { Clamp, Wrap }
}
names! {
    shl, Instruction::Shl(ShlForm);
    struct ShlType { type_: Type, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    enum Type { B16, B32, B64 }
}
names! {
    shr, Instruction::Shr(ShrForm);
    struct ShrType { type_: Type, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    enum Type { B16, B32, B64, U16, U32, U64, S16, S32, S64 }
}
names! {
    xor, Instruction::Xor(XorForm);
    struct XorType { type_: Type, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    enum Type { Pred, B16, B32, B64 }
}
names! {
    ldmatrix, Instruction::Ldmatrix(LdmatrixForm);
    struct Ldmatrix { shape: Shape, num: Num, trans: bool, ss: Option<Ss>, type_: Type, r: GeneralOperand, p: AddressOperand }
    struct LdmatrixM8n16Unpack { num: Num, ss: Option<Ss>, dst_fmt: DstFmt, src_fmt: SrcFmt, r: GeneralOperand, p: AddressOperand }
    struct LdmatrixM16n16Unpack { num: Num, ss: Option<Ss>, dst_fmt: DstFmt, src_fmt: SrcFmt, r: GeneralOperand, p: AddressOperand }
    struct LdmatrixM8n16Extend { num: Num, ss: Option<Ss>, dtype: Dtype, ctype: Ctype, r: GeneralOperand, p: AddressOperand }
    enum Shape { M8n8, M16n16 }
    enum Num { X1, X2, X4, X8, X16, X32, X64, X128 }
    enum Ss { Shared, SharedCta }
    enum Type { B16, B8 }
    enum DstFmt { B8x16 }
    enum SrcFmt { B6x16P32, B4x16P64 }
    enum Dtype { S8 }
    enum Ctype { S4 }
}
names! {
    mma, Instruction::Mma(MmaForm);
    struct MmaF16M8n8k4 { alayout: Alayout, blayout: Blayout, dtype: Dtype, ctype: Ctype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct MmaF16M16n8k8 { dtype: Dtype, ctype: Ctype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct MmaF16M16n8k16 { dtype: Dtype, ctype: Ctype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct MmaTf32M16n8k4 { d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct MmaBf16OrTf32M16n8k8 { atype: Atype, btype: Btype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct MmaBf16M16n8k16 { d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct MmaF8 { shape: Shape, dtype: Dtype, atype: Atype, btype: Btype, ctype: Ctype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct MmaF8f6f4 { kind: Kind, dtype: Dtype, atype: Atype, btype: Btype, ctype: Ctype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct MmaMxf4 { kind: Kind, scale_vec_size: Option<ScaleVecSize>, stype: Stype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand, scale_a_data: GeneralOperand, selector_a: GeneralOperand, scale_b_data: GeneralOperand, selector_b: GeneralOperand }
    struct MmaMxf4nvf4 { kind: Kind, scale_vec_size: ScaleVecSize, stype: Stype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand, scale_a_data: GeneralOperand, selector_a: GeneralOperand, scale_b_data: GeneralOperand, selector_b: GeneralOperand }
    struct MmaMxf8f6f4 { kind: Kind, scale_vec_size: Option<ScaleVecSize>, atype: Atype, btype: Btype, stype: Stype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand, scale_a_data: GeneralOperand, selector_a: GeneralOperand, scale_b_data: GeneralOperand, selector_b: GeneralOperand }
    struct MmaF64 { shape: Shape, rnd: Option<Rnd>, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct MmaInt8 { shape: Shape, satfinite: bool, atype: Atype, btype: Btype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct MmaInt4 { shape: Shape, satfinite: bool, atype: Atype, btype: Btype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct MmaB1 { shape: Shape, bit_op: BitOp, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct MmaBf16OrTf32M8n8k4 { alayout: Alayout, blayout: Blayout, atype: Atype, btype: Btype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct MmaF8f6f4M16n8k16 { dtype: Dtype, atype: Atype, btype: Btype, ctype: Ctype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    enum Alayout { Row, Col }
    enum Blayout { Row, Col }
    enum Dtype { F16, F32 }
    enum Ctype { F16, F32 }
    enum Atype { Bf16, Tf32, E4m3, E5m2, E3m2, E2m3, E2m1, U8, S8, U4, S4 }
    enum Btype { Bf16, Tf32, E4m3, E5m2, E3m2, E2m3, E2m1, U8, S8, U4, S4 }
    enum Shape { M16n8k16, M16n8k32, M8n8k4, M16n8k4, M16n8k8, M8n8k16, M8n8k32, M16n8k64, M8n8k128, M16n8k128, M16n8k256 }
    enum Kind { KindF8f6f4, KindMxf8f6f4, KindMxf4, KindMxf4nvf4 }
    enum ScaleVecSize { ScaleVec2X, ScaleVec4X, ScaleVec1X }
    enum Stype { Ue8m0, Ue4m3 }
    enum Rnd { Rn, Rz, Rm, Rp }
    enum BitOp { Xor, And }
}
names! {
    mma_sp, Instruction::MmaSp(MmaSpForm);
    struct MmaSpF16M16n8k16 { spvariant: Spvariant, dtype: Dtype, ctype: Ctype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand, e: GeneralOperand, f: GeneralOperand }
    struct MmaSpF16M16n8k32 { spvariant: Spvariant, dtype: Dtype, ctype: Ctype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand, e: GeneralOperand, f: GeneralOperand }
    struct MmaSpBf16M16n8k16 { spvariant: Spvariant, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand, e: GeneralOperand, f: GeneralOperand }
    struct MmaSpBf16M16n8k32 { spvariant: Spvariant, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand, e: GeneralOperand, f: GeneralOperand }
    struct MmaSpTf32M16n8k8 { spvariant: Spvariant, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand, e: GeneralOperand, f: GeneralOperand }
    struct MmaSpTf32M16n8k16 { spvariant: Spvariant, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand, e: GeneralOperand, f: GeneralOperand }
    struct MmaSpF8 { spvariant: Spvariant, atype: Atype, btype: Btype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand, e: GeneralOperand, f: GeneralOperand }
    struct MmaSpF8f6f4 { kind: Kind, dtype: Dtype, atype: Atype, btype: Btype, ctype: Ctype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand, e: GeneralOperand, f: GeneralOperand }
    struct MmaSpMxf4 { spvariant: Spvariant, kind: Kind, scale_vec_size: Option<ScaleVecSize>, stype: Stype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand, e: GeneralOperand, f: GeneralOperand, scale_a_data: GeneralOperand, selector_a: GeneralOperand, scale_b_data: GeneralOperand, selector_b: GeneralOperand }
    struct MmaSpMxf4nvf4 { spvariant: Spvariant, kind: Kind, scale_vec_size: ScaleVecSize, stype: Stype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand, e: GeneralOperand, f: GeneralOperand, scale_a_data: GeneralOperand, selector_a: GeneralOperand, scale_b_data: GeneralOperand, selector_b: GeneralOperand }
    struct MmaSpMxf8f6f4 { spvariant: Spvariant, kind: Kind, scale_vec_size: Option<ScaleVecSize>, atype: Atype, btype: Btype, stype: Stype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand, e: GeneralOperand, f: GeneralOperand, scale_a_data: GeneralOperand, selector_a: GeneralOperand, scale_b_data: GeneralOperand, selector_b: GeneralOperand }
    struct MmaSpInt8 { spvariant: Spvariant, shape: Shape, satfinite: bool, atype: Atype, btype: Btype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand, e: GeneralOperand, f: GeneralOperand }
    struct MmaSpInt4 { spvariant: Spvariant, shape: Shape, satfinite: bool, atype: Atype, btype: Btype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand, e: GeneralOperand, f: GeneralOperand }
    struct MmaSpF8ToF16 { atype: Atype, btype: Btype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand, e: GeneralOperand, f: GeneralOperand }
    enum Spvariant { Sp, SpOrderedMetadata }
    enum Dtype { F16, F32 }
    enum Ctype { F16, F32 }
    enum Atype { E4m3, E5m2, E3m2, E2m3, E2m1, U8, S8, U4, S4 }
    enum Btype { E4m3, E5m2, E3m2, E2m3, E2m1, U8, S8, U4, S4 }
    enum Kind { KindF8f6f4, KindMxf8f6f4, KindMxf4, KindMxf4nvf4 }
    enum ScaleVecSize { ScaleVec2X, ScaleVec4X, ScaleVec1X }
    enum Stype { Ue8m0, Ue4m3 }
    enum Shape { M16n8k32, M16n8k64, M16n8k128 }
}
names! {
    movmatrix, Instruction::Movmatrix(MovmatrixForm);
    struct Movmatrix { shape: Shape, type_: Type, d: GeneralOperand, a: GeneralOperand }
    enum Shape { M8n8 }
    enum Type { B16 }
}
names! {
    stmatrix, Instruction::Stmatrix(StmatrixForm);
    struct Stmatrix { shape: Shape, num: Num, trans: bool, ss: Option<Ss>, type_: Type, p: AddressOperand, r: GeneralOperand }
    enum Shape { M8n8, M16n8 }
    enum Num { X1, X2, X4, X8, X16, X32, X64, X128 }
    enum Ss { Shared, SharedCta }
    enum Type { B16, B8 }
}
names! {
    wmma_load, Instruction::WmmaLoad(WmmaLoadForm);
    struct WmmaLoadA { aligned: bool, layout: Layout, shape: Shape, ss: Option<Ss>, type_: Type, vec: Option<Vec>, r: GeneralOperand, p: AddressOperand, stride: Option<GeneralOperand> }
    struct WmmaLoadB { aligned: bool, layout: Layout, shape: Shape, ss: Option<Ss>, type_: Type, vec: Option<Vec>, r: GeneralOperand, p: AddressOperand, stride: Option<GeneralOperand> }
    struct WmmaLoadC { aligned: bool, layout: Layout, shape: Shape, ss: Option<Ss>, type_: Type, vec: Option<Vec>, r: GeneralOperand, p: AddressOperand, stride: Option<GeneralOperand> }
    struct WmmaLoadABf16 { layout: Layout, shape: Shape, ss: Option<Ss>, type_: Type, vec: Option<Vec>, r: GeneralOperand, p: AddressOperand, stride: Option<GeneralOperand> }
    struct WmmaLoadBBf16 { layout: Layout, shape: Shape, ss: Option<Ss>, type_: Type, vec: Option<Vec>, r: GeneralOperand, p: AddressOperand, stride: Option<GeneralOperand> }
    struct WmmaLoadATf32 { layout: Layout, shape: Shape, ss: Option<Ss>, type_: Type, vec: Option<Vec>, r: GeneralOperand, p: AddressOperand, stride: Option<GeneralOperand> }
    struct WmmaLoadBTf32 { layout: Layout, shape: Shape, ss: Option<Ss>, type_: Type, vec: Option<Vec>, r: GeneralOperand, p: AddressOperand, stride: Option<GeneralOperand> }
    struct WmmaLoadCTf32 { layout: Layout, shape: Shape, ss: Option<Ss>, type_: Type, vec: Option<Vec>, r: GeneralOperand, p: AddressOperand, stride: Option<GeneralOperand> }
    struct WmmaLoadAF64 { layout: Layout, shape: Shape, ss: Option<Ss>, type_: Type, vec: Option<Vec>, r: GeneralOperand, p: AddressOperand, stride: Option<GeneralOperand> }
    struct WmmaLoadBF64 { layout: Layout, shape: Shape, ss: Option<Ss>, type_: Type, vec: Option<Vec>, r: GeneralOperand, p: AddressOperand, stride: Option<GeneralOperand> }
    struct WmmaLoadCF64 { layout: Layout, shape: Shape, ss: Option<Ss>, type_: Type, vec: Option<Vec>, r: GeneralOperand, p: AddressOperand, stride: Option<GeneralOperand> }
    struct WmmaLoadAInt4 { shape: Shape, ss: Option<Ss>, type_: Type, vec: Option<Vec>, r: GeneralOperand, p: AddressOperand, stride: Option<GeneralOperand> }
    struct WmmaLoadBInt4 { shape: Shape, ss: Option<Ss>, type_: Type, vec: Option<Vec>, r: GeneralOperand, p: AddressOperand, stride: Option<GeneralOperand> }
    struct WmmaLoadCInt4 { layout: Layout, shape: Shape, ss: Option<Ss>, type_: Type, vec: Option<Vec>, r: GeneralOperand, p: AddressOperand, stride: Option<GeneralOperand> }
    struct WmmaLoadAB1 { shape: Shape, ss: Option<Ss>, type_: Type, vec: Option<Vec>, r: GeneralOperand, p: AddressOperand, stride: Option<GeneralOperand> }
    struct WmmaLoadBB1 { shape: Shape, ss: Option<Ss>, type_: Type, vec: Option<Vec>, r: GeneralOperand, p: AddressOperand, stride: Option<GeneralOperand> }
    struct WmmaLoadCB1 { layout: Layout, shape: Shape, ss: Option<Ss>, type_: Type, vec: Option<Vec>, r: GeneralOperand, p: AddressOperand, stride: Option<GeneralOperand> }
    enum Layout { Row, Col }
    enum Shape { M16n16k16, M8n32k16, M32n8k16, M16n16k8, M8n8k4, M8n8k32, M8n8k128 }
    enum Ss { Global, Shared, SharedCta }
    enum Type { F16, S8, U8, F32, S32, Bf16, Tf32, F64, S4, U4, B1 }
    enum Vec { V2, V4, V8 }
}
names! {
    wmma_mma, Instruction::WmmaMma(WmmaMmaForm);
    struct WmmaMmaF16 { aligned: bool, alayout: Alayout, blayout: Blayout, shape: Shape, dtype: Dtype, ctype: Ctype, satfinite: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct WmmaMmaInt8 { alayout: Alayout, blayout: Blayout, shape: Shape, atype: Atype, btype: Btype, satfinite: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct WmmaMmaBf16 { alayout: Alayout, blayout: Blayout, shape: Shape, atype: Atype, btype: Btype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct WmmaMmaTf32 { alayout: Alayout, blayout: Blayout, shape: Shape, atype: Atype, btype: Btype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct WmmaMmaF64 { alayout: Alayout, blayout: Blayout, shape: Shape, rnd: Option<Rnd>, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct WmmaMmaInt4 { shape: Shape, atype: Atype, btype: Btype, satfinite: bool, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct WmmaMmaB1 { op: Op, shape: Shape, atype: Atype, btype: Btype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    enum Alayout { Row, Col }
    enum Blayout { Row, Col }
    enum Shape { M16n16k16, M8n32k16, M32n8k16, M16n16k8, M8n8k4, M8n8k32, M8n8k128 }
    enum Dtype { F16, F32 }
    enum Ctype { F16, F32 }
    enum Atype { S8, U8, Bf16, Tf32, S4, U4, B1 }
    enum Btype { S8, U8, Bf16, Tf32, S4, U4, B1 }
    enum Rnd { Rn, Rz, Rm, Rp }
    enum Op { Xor, And }
}
names! {
    wmma_store, Instruction::WmmaStore(WmmaStoreForm);
    struct WmmaStoreD { aligned: bool, layout: Layout, shape: Shape, ss: Option<Ss>, type_: Type, vec: Option<Vec>, p: AddressOperand, r: GeneralOperand, stride: Option<GeneralOperand> }
    struct WmmaStoreDSubByte { layout: Layout, shape: Shape, ss: Option<Ss>, type_: Type, vec: Option<Vec>, p: AddressOperand, r: GeneralOperand, stride: Option<GeneralOperand> }
    struct WmmaStoreDTf32 { layout: Layout, shape: Shape, ss: Option<Ss>, type_: Type, vec: Option<Vec>, p: AddressOperand, r: GeneralOperand, stride: Option<GeneralOperand> }
    struct WmmaStoreDF64 { layout: Layout, shape: Shape, ss: Option<Ss>, type_: Type, vec: Option<Vec>, p: AddressOperand, r: GeneralOperand, stride: Option<GeneralOperand> }
    enum Layout { Row, Col }
    enum Shape { M16n16k16, M8n32k16, M32n8k16, M8n8k32, M8n8k128, M16n16k8, M8n8k4 }
    enum Ss { Global, Shared, SharedCta }
    enum Type { F16, F32, S32, F64 }
    enum Vec { V2, V4 }
}
names! {
    cp_async_mbarrier_arrive, Instruction::CpAsyncMbarrierArrive(CpAsyncMbarrierArriveForm);
    struct CpAsyncMbarrierArrive { noinc: bool, shared: Option<Shared>, addr: AddressOperand }
    enum Shared { Shared, SharedCta }
}
names! {
    mbarrier_arrive, Instruction::MbarrierArrive(MbarrierArriveForm);
    struct MbarrierArrive { sem: Option<Sem>, scope: Option<Scope>, shared: Option<Shared>, state: GeneralOperand, addr: AddressOperand, count: Option<GeneralOperand> }
    struct MbarrierArriveCluster { sem: Option<Sem>, scope: Option<Scope>, shared_cluster: bool, multicast: Option<Multicast>, state: GeneralOperand, addr: AddressOperand, count: Option<GeneralOperand>, cta_mask: Option<GeneralOperand> }
    struct MbarrierArriveExpectTx { sem: Option<Sem>, scope: Option<Scope>, shared: Option<Shared>, state: GeneralOperand, addr: AddressOperand, tx_count: GeneralOperand }
    struct MbarrierArriveExpectTxCluster { sem: Option<Sem>, scope: Option<Scope>, shared_cluster: bool, multicast: Option<Multicast>, state: GeneralOperand, addr: AddressOperand, tx_count: GeneralOperand, cta_mask: Option<GeneralOperand> }
    struct MbarrierArriveNoComplete { release_cta: bool, shared: Option<Shared>, state: GeneralOperand, addr: AddressOperand, count: GeneralOperand }
    enum Sem { Release, Relaxed }
    enum Scope { Cta, Cluster }
    enum Shared { Shared, SharedCta }
    enum Multicast { MulticastCluster32b }
}
names! {
    mbarrier_arrive_drop, Instruction::MbarrierArriveDrop(MbarrierArriveDropForm);
    struct MbarrierArriveDrop { sem: Option<Sem>, scope: Option<Scope>, shared: Option<Shared>, state: GeneralOperand, addr: AddressOperand, count: Option<GeneralOperand> }
    struct MbarrierArriveDropCluster { sem: Option<Sem>, scope: Option<Scope>, shared_cluster: bool, multicast: Option<Multicast>, state: GeneralOperand, addr: AddressOperand, count: Option<GeneralOperand>, cta_mask: Option<GeneralOperand> }
    struct MbarrierArriveDropExpectTx { sem: Option<Sem>, scope: Option<Scope>, shared: Option<Shared>, state: GeneralOperand, addr: AddressOperand, tx_count: GeneralOperand }
    struct MbarrierArriveDropExpectTxCluster { sem: Option<Sem>, scope: Option<Scope>, shared_cluster: bool, multicast: Option<Multicast>, state: GeneralOperand, addr: AddressOperand, tx_count: GeneralOperand, cta_mask: Option<GeneralOperand> }
    struct MbarrierArriveDropNoComplete { release_cta: bool, shared: Option<Shared>, state: GeneralOperand, addr: AddressOperand, count: GeneralOperand }
    enum Sem { Release, Relaxed }
    enum Scope { Cta, Cluster }
    enum Shared { Shared, SharedCta }
    enum Multicast { MulticastCluster32b }
}
names! {
    mbarrier_check_layout, Instruction::MbarrierCheckLayout(MbarrierCheckLayoutForm);
    struct MbarrierCheckLayout { layout: Layout, ss: Option<Ss>, scope: Option<Scope>, p: GeneralOperand, addr: AddressOperand }
    enum Layout { LayoutV0, LayoutV1 }
    enum Ss { SharedCta, Shared }
    enum Scope { Cta, Cluster, Gpu, Sys }
}
names! {
    mbarrier_complete_tx, Instruction::MbarrierCompleteTx(MbarrierCompleteTxForm);
    struct MbarrierCompleteTx { sem: Option<Sem>, scope: Option<Scope>, space: Option<Space>, addr: AddressOperand, tx_count: GeneralOperand }
    struct MbarrierCompleteTxCluster { sem: Option<Sem>, scope: Option<Scope>, space: Option<Space>, multicast: Option<Multicast>, addr: AddressOperand, tx_count: GeneralOperand, cta_mask: Option<GeneralOperand> }
    enum Sem { Relaxed }
    enum Scope { Cta, Cluster }
    enum Space { Shared, SharedCta, SharedCluster }
    enum Multicast { MulticastCluster32b }
}
names! {
    mbarrier_expect_tx, Instruction::MbarrierExpectTx(MbarrierExpectTxForm);
    struct MbarrierExpectTx { sem: Option<Sem>, scope: Option<Scope>, space: Option<Space>, addr: AddressOperand, tx_count: GeneralOperand }
    struct MbarrierExpectTxCluster { sem: Option<Sem>, scope: Option<Scope>, space: Option<Space>, multicast: Option<Multicast>, addr: AddressOperand, tx_count: GeneralOperand, cta_mask: Option<GeneralOperand> }
    enum Sem { Relaxed }
    enum Scope { Cta, Cluster }
    enum Space { Shared, SharedCta, SharedCluster }
    enum Multicast { MulticastCluster32b }
}
names! {
    mbarrier_init, Instruction::MbarrierInit(MbarrierInitForm);
    struct MbarrierInit { layout: Option<Layout>, shared: Option<Shared>, addr: AddressOperand, count: GeneralOperand }
    enum Layout { LayoutV0, LayoutV1 }
    enum Shared { Shared, SharedCta }
}
names! {
    mbarrier_inval, Instruction::MbarrierInval(MbarrierInvalForm);
    struct MbarrierInval { shared: Option<Shared>, addr: AddressOperand }
    enum Shared { Shared, SharedCta }
}
names! {
    mbarrier_pending_count, Instruction::MbarrierPendingCount(MbarrierPendingCountForm);
    struct MbarrierPendingCount { layout: Option<Layout>, count: GeneralOperand, state: GeneralOperand }
    enum Layout { LayoutV0 }
}
names! {
    mbarrier_test_wait, Instruction::MbarrierTestWait(MbarrierTestWaitForm);
    struct MbarrierTestWait { phase_type_primary: bool, sem: Option<Sem>, scope: Option<Scope>, ss: Option<Ss>, wait_complete: GeneralOperand, addr: AddressOperand, state: GeneralOperand }
    struct MbarrierTestWaitReport { sem: Option<Sem>, scope: Option<Scope>, ss: Option<Ss>, wait_complete: GeneralOperand, report_predicate: Option<GeneralOperand>, report_value: Option<GeneralOperand>, addr: AddressOperand, state: GeneralOperand }
    struct MbarrierTestWaitParity { phase_type: Option<PhaseType>, sem: Option<Sem>, scope: Option<Scope>, ss: Option<Ss>, wait_complete: GeneralOperand, addr: AddressOperand, phase_parity: GeneralOperand }
    struct MbarrierTestWaitParityReport { sem: Option<Sem>, scope: Option<Scope>, ss: Option<Ss>, wait_complete: GeneralOperand, report_predicate: Option<GeneralOperand>, report_value: Option<GeneralOperand>, addr: AddressOperand, phase_parity: GeneralOperand }
    struct MbarrierTryWait { phase_type_primary: bool, sem: Option<Sem>, scope: Option<Scope>, ss: Option<Ss>, wait_complete: GeneralOperand, addr: AddressOperand, state: GeneralOperand, time_hint: Option<GeneralOperand> }
    struct MbarrierTryWaitReport { sem: Option<Sem>, scope: Option<Scope>, ss: Option<Ss>, wait_complete: GeneralOperand, report_predicate: Option<GeneralOperand>, report_value: Option<GeneralOperand>, addr: AddressOperand, state: GeneralOperand, time_hint: Option<GeneralOperand> }
    struct MbarrierTryWaitParity { phase_type: Option<PhaseType>, sem: Option<Sem>, scope: Option<Scope>, ss: Option<Ss>, wait_complete: GeneralOperand, addr: AddressOperand, phase_parity: GeneralOperand, time_hint: Option<GeneralOperand> }
    struct MbarrierTryWaitParityReport { sem: Option<Sem>, scope: Option<Scope>, ss: Option<Ss>, wait_complete: GeneralOperand, report_predicate: Option<GeneralOperand>, report_value: Option<GeneralOperand>, addr: AddressOperand, phase_parity: GeneralOperand, time_hint: Option<GeneralOperand> }
    enum Sem { Acquire, Relaxed }
    enum Scope { Cta, Cluster }
    enum Ss { Shared, SharedCta }
    enum PhaseType { PhaseTypePrimary, PhaseTypeConditional }
}
names! {
    brkpt, Instruction::Brkpt(BrkptForm);
    struct Brkpt {  }
}
names! {
    nanosleep, Instruction::Nanosleep(NanosleepForm);
    struct Nanosleep { t: GeneralOperand }
}
names! {
    pmevent, Instruction::Pmevent(PmeventForm);
    struct Pmevent { a: GeneralOperand }
    struct PmeventMask { a: GeneralOperand }
}
names! {
    setmaxnreg, Instruction::Setmaxnreg(SetmaxnregForm);
    struct Setmaxnreg { action: Action, imm_reg_count: GeneralOperand }
    struct SetmaxnregS32 { action: Action, imm_reg_count: GeneralOperand }
    enum Action { Inc, Dec }
}
names! {
    trace_mark, Instruction::TraceMark(TraceMarkForm);
    struct TraceMark { id: GeneralOperand }
    struct TraceMarkType { type_: Type, id: GeneralOperand, payload: GeneralOperand }
    enum Type { B32, B64 }
}
names! {
    trap, Instruction::Trap(TrapForm);
    struct Trap {  }
}
names! {
    add_mixed, Instruction::AddMixed(AddMixedForm);
    struct AddMixedF32 { rnd: Option<Rnd>, sat: bool, cdtype: Cdtype, atype: Atype, d: GeneralOperand, a: GeneralOperand, c: GeneralOperand }
    struct AddMixedF32x2 { rnd: Option<Rnd>, dtype2: Dtype2, atype2: Atype2, ctype2: Ctype2, d: GeneralOperand, a: GeneralOperand, c: GeneralOperand }
    struct AddMixedF16x2 { rz: bool, dtype3: Dtype3, atype3: Atype3, ctype2: Ctype2, d: GeneralOperand, a: GeneralOperand, c: GeneralOperand }
    struct AddMixedBf16x2 { rz: bool, dtype4: Dtype4, atype3: Atype3, ctype2: Ctype2, d: GeneralOperand, a: GeneralOperand, c: GeneralOperand }
    enum Rnd { Rn, Rz, Rm, Rp }
    enum Cdtype { F32 }
    enum Atype { F16, Bf16 }
    enum Dtype2 { F32x2 }
    enum Atype2 { F16x2, Bf16x2 }
    enum Ctype2 { F32x2 }
    enum Dtype3 { F16x2 }
    enum Atype3 { F32x2 }
    enum Dtype4 { Bf16x2 }
}
names! {
    fma_mixed, Instruction::FmaMixed(FmaMixedForm);
    struct FmaMixedF32 { rnd: Option<Rnd>, sat: bool, cdtype: Cdtype, abtype: Abtype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct FmaMixedF32x2 { rnd: Option<Rnd>, dtype: Dtype, atype: Atype, btype: Btype, ctype: Ctype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    enum Rnd { Rn, Rz, Rm, Rp }
    enum Cdtype { F32 }
    enum Abtype { F16, Bf16 }
    enum Dtype { F32x2 }
    enum Atype { F16x2, Bf16x2 }
    enum Btype { F32x2 }
    enum Ctype { F32x2 }
}
names! {
    mul_mixed, Instruction::MulMixed(MulMixedForm);
    struct MulF16x2FromF32x2 { dtype1: Dtype1, atype1: Atype1, ctype1: Ctype1, d: GeneralOperand, a: GeneralOperand, c: GeneralOperand }
    struct MulBf16x2FromF32x2 { dtype2: Dtype2, atype1: Atype1, ctype1: Ctype1, d: GeneralOperand, a: GeneralOperand, c: GeneralOperand }
    struct MulBf16x2ByF16x2 { dtype3: Dtype3, atype2: Atype2, ctype2: Ctype2, d: GeneralOperand, a: GeneralOperand, c: GeneralOperand }
    struct MulF16x2ByBf16x2 { dtype4: Dtype4, atype3: Atype3, ctype3: Ctype3, d: GeneralOperand, a: GeneralOperand, c: GeneralOperand }
    enum Dtype1 { F16x2 }
    enum Atype1 { F32x2 }
    enum Ctype1 { F32x2 }
    enum Dtype2 { Bf16x2 }
    enum Dtype3 { Bf16x2 }
    enum Atype2 { Bf16x2 }
    enum Ctype2 { F16x2 }
    enum Dtype4 { F16x2 }
    enum Atype3 { F16x2 }
    enum Ctype3 { Bf16x2 }
}
names! {
    sub_mixed, Instruction::SubMixed(SubMixedForm);
    struct SubMixedF32 { rnd: Option<Rnd>, sat: bool, cdtype: Cdtype, atype: Atype, d: GeneralOperand, a: GeneralOperand, c: GeneralOperand }
    struct SubMixedF32x2 { rnd: Option<Rnd>, dtype2: Dtype2, atype2: Atype2, ctype2: Ctype2, d: GeneralOperand, a: GeneralOperand, c: GeneralOperand }
    struct SubMixedF16x2 { rz: bool, dtype3: Dtype3, atype3: Atype3, ctype2: Ctype2, d: GeneralOperand, a: GeneralOperand, c: GeneralOperand }
    struct SubMixedBf16x2 { rz: bool, dtype4: Dtype4, atype3: Atype3, ctype2: Ctype2, d: GeneralOperand, a: GeneralOperand, c: GeneralOperand }
    enum Rnd { Rn, Rz, Rm, Rp }
    enum Cdtype { F32 }
    enum Atype { F16, Bf16 }
    enum Dtype2 { F32x2 }
    enum Atype2 { F16x2, Bf16x2 }
    enum Ctype2 { F32x2 }
    enum Dtype3 { F16x2 }
    enum Atype3 { F32x2 }
    enum Dtype4 { Bf16x2 }
}
names! {
    add_alt, Instruction::AddAlt(AddAltForm);
    struct AddNarrow { rnd: Option<Rnd>, satfinite: bool, cdtype: Cdtype, atype: Atype, d: GeneralOperand, a: GeneralOperand, c: GeneralOperand }
    enum Rnd { Rn }
    enum Cdtype { E5m2x4, E4m3x4 }
    enum Atype { E5m2x4, E4m3x4, E3m2x4, E2m3x4, E2m1x4, E2m1p4x4, Ue8m0x4 }
}
names! {
    fma_alt, Instruction::FmaAlt(FmaAltForm);
    struct FmaNarrow { rnd: Option<Rnd>, satfinite: bool, cdtype: Cdtype, atype: Atype, btype: Btype, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    enum Rnd { Rn }
    enum Cdtype { E5m2x4, E4m3x4 }
    enum Atype { E5m2x4, E4m3x4, E3m2x4, E2m3x4, E2m1x4, E2m1p4x4, Ue8m0x4 }
    enum Btype { E5m2x4, E4m3x4, E3m2x4, E2m3x4, E2m1x4, E2m1p4x4, Ue8m0x4 }
}
names! {
    mul_alt, Instruction::MulAlt(MulAltForm);
    struct MulNarrow { rnd: Option<Rnd>, satfinite: bool, dtype: Dtype, atype: Atype, ctype: Ctype, d: GeneralOperand, a: GeneralOperand, c: GeneralOperand }
    enum Rnd { Rn }
    enum Dtype { E5m2x4, E4m3x4 }
    enum Atype { E5m2x4, E4m3x4, E3m2x4, E2m3x4, E2m1x4, E2m1p4x4, Ue8m0x4 }
    enum Ctype { E5m2x4, E4m3x4, E3m2x4, E2m3x4, E2m1x4, E2m1p4x4, Ue8m0x4 }
}
names! {
    sub_alt, Instruction::SubAlt(SubAltForm);
    struct SubNarrow { rnd: Option<Rnd>, satfinite: bool, cdtype: Cdtype, atype: Atype, d: GeneralOperand, a: GeneralOperand, c: GeneralOperand }
    enum Rnd { Rn }
    enum Cdtype { E5m2x4, E4m3x4 }
    enum Atype { E5m2x4, E4m3x4, E3m2x4, E2m3x4, E2m1x4, E2m1p4x4, Ue8m0x4 }
}
names! {
    alloca, Instruction::Alloca(AllocaForm);
    struct Alloca { type_: Type, ptr: GeneralOperand, size: GeneralOperand, imm_align: Option<GeneralOperand> }
    enum Type { U32, U64 }
}
names! {
    stackrestore, Instruction::Stackrestore(StackrestoreForm);
    struct Stackrestore { type_: Type, a: GeneralOperand }
    enum Type { U32, U64 }
}
names! {
    stacksave, Instruction::Stacksave(StacksaveForm);
    struct Stacksave { type_: Type, d: GeneralOperand }
    enum Type { U32, U64 }
}
names! {
    suld, Instruction::Suld(SuldForm);
    struct Suld { geom: Geom, cop: Option<Cop>, vec: Vec, dtype: Dtype, clamp: Clamp, d: GeneralOperand, a: GeneralOperand, b: GeneralOperand }
    enum Geom { _1d, _2d, _3d, A1d, A2d, _1dBuffer, _4d, _5d }
    enum Cop { Ca, Cg, Cs, Cv }
    enum Vec { None, V2, V4 }
    enum Dtype { B8, B16, B32, B64 }
    enum Clamp { Trap, Clamp, Zero }
}
names! {
    suq, Instruction::Suq(SuqForm);
    struct Suq { query: Query, d: GeneralOperand, a: AddressOperand }
    enum Query { Width, Height, Depth, ChannelDataType, ChannelOrder, ArraySize, MemoryLayout }
}
names! {
    sured, Instruction::Sured(SuredForm);
    struct SuredB { op: Op, geom: Geom, ctype: Ctype, clamp: Clamp, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct SuredP { op: Op, geom: Geom, ctype: Ctype, clamp: Clamp, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    enum Op { Add, Min, Max, And, Or }
    enum Geom { _1d, _2d, _3d, _1dBuffer, _4d }
    enum Ctype { U32, U64, S32, B32, S64, B64 }
    enum Clamp { Trap, Clamp, Zero }
}
names! {
    sust, Instruction::Sust(SustForm);
    struct SustB { geom: Geom, cop: Option<Cop>, vec: Vec, ctype: Ctype, clamp: Clamp, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct SustP { geom: Geom, vec: Vec, clamp: Clamp, cop: Option<Cop>, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct SustBArray { geom: Geom, cop: Option<Cop>, vec: Vec, ctype: Ctype, clamp: Clamp, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    enum Geom { _1d, _2d, _3d, _1dBuffer, _4d, _5d, A1d, A2d }
    enum Cop { Wb, Cg, Cs, Wt }
    enum Vec { None, V2, V4 }
    enum Ctype { B8, B16, B32, B64 }
    enum Clamp { Trap, Clamp, Zero }
}
names! {
    activemask, Instruction::Activemask(ActivemaskForm);
    struct Activemask { d: GeneralOperand }
}
names! {
    atom, Instruction::Atom(AtomForm);
    struct Atom { sem: Option<Sem>, scope: Option<Scope>, space: Option<Space>, op: Op, level_cache_hint: Option<LevelCacheHint>, type_: Type, d: GeneralOperand, a: AddressOperand, unified: bool, b: GeneralOperand, cache_policy: Option<GeneralOperand> }
    struct AtomCas { sem: Option<Sem>, scope: Option<Scope>, space: Option<Space>, type_: Type, d: GeneralOperand, a: AddressOperand, unified: bool, b: GeneralOperand, c: GeneralOperand }
    struct AtomExch { sem: Option<Sem>, scope: Option<Scope>, space: Option<Space>, level_cache_hint: Option<LevelCacheHint>, type_: Type, d: GeneralOperand, a: AddressOperand, unified: bool, b: GeneralOperand, cache_policy: Option<GeneralOperand> }
    struct AtomAddNoftz { sem: Option<Sem>, scope: Option<Scope>, space: Option<Space>, level_cache_hint: Option<LevelCacheHint>, type_: Type, d: GeneralOperand, a: AddressOperand, unified: bool, b: GeneralOperand, cache_policy: Option<GeneralOperand> }
    struct AtomVecF32 { sem: Option<Sem>, scope: Option<Scope>, global: bool, noftz: bool, level_cache_hint: Option<LevelCacheHint>, vec: Vec, d: GeneralOperand, a: AddressOperand, unified: bool, b: GeneralOperand, cache_policy: Option<GeneralOperand> }
    struct AtomVecHalf { sem: Option<Sem>, scope: Option<Scope>, global: bool, op: Op, level_cache_hint: Option<LevelCacheHint>, vec: Vec, type_: Type, d: GeneralOperand, a: AddressOperand, unified: bool, b: GeneralOperand, cache_policy: Option<GeneralOperand> }
    struct AtomVecPacked { sem: Option<Sem>, scope: Option<Scope>, global: bool, op: Op, level_cache_hint: Option<LevelCacheHint>, vec: Vec, type_: Type, d: GeneralOperand, a: AddressOperand, unified: bool, b: GeneralOperand, cache_policy: Option<GeneralOperand> }
    struct AtomIgnoredOperand { sem: Option<Sem>, scope: Option<Scope>, space: Option<Space>, op: Op, type_: Type, d: GeneralOperand, a: AddressOperand, unified: bool, b: GeneralOperand, ignored: GeneralOperand }
    enum Sem { Relaxed, Acquire, Release, AcqRel }
    enum Scope { Cta, Cluster, Gpu, Sys }
    enum Space { Global, Shared, SharedCta, SharedCluster }
    enum Op { And, Or, Xor, Add, Inc, Dec, Min, Max, Exch }
    enum LevelCacheHint { L2CacheHint }
    enum Type { B32, B64, U32, U64, S32, S64, F32, F64, B16, B128, F16, F16x2, Bf16, Bf16x2 }
    enum Vec { V2, V4, V8 }
}
names! {
    bar, Instruction::Bar(BarForm);
    struct BarrierSync { cta: bool, aligned: bool, a: GeneralOperand, b: Option<GeneralOperand> }
    struct BarrierArrive { cta: bool, aligned: bool, a: GeneralOperand, b: GeneralOperand }
    struct BarrierRedPopc { cta: bool, aligned: bool, d: GeneralOperand, a: GeneralOperand, b: Option<GeneralOperand>, c: GeneralOperand }
    struct BarrierRedOp { cta: bool, op: Op, aligned: bool, p: GeneralOperand, a: GeneralOperand, b: Option<GeneralOperand>, c: GeneralOperand }
    struct BarSync { cta: bool, mode: Option<Mode>, a: GeneralOperand, b: Option<GeneralOperand> }
    struct BarArrive { cta: bool, any: bool, a: GeneralOperand, b: GeneralOperand }
    struct BarRedPopc { cta: bool, any: bool, d: GeneralOperand, a: GeneralOperand, b: Option<GeneralOperand>, c: GeneralOperand }
    struct BarRedOp { cta: bool, op: Op, any: bool, p: GeneralOperand, a: GeneralOperand, b: Option<GeneralOperand>, c: GeneralOperand }
    enum Op { And, Or }
    enum Mode { All, Any }
}
names! {
    bar_warp_sync, Instruction::BarWarpSync(BarWarpSyncForm);
    struct BarWarpSync { no_membermask_overlap: bool, membermask: GeneralOperand }
}
names! {
    barrier_cluster, Instruction::BarrierCluster(BarrierClusterForm);
    struct BarrierClusterArrive { sem: Option<Sem>, aligned: bool }
    struct BarrierClusterWait { acquire: bool, aligned: bool }
    enum Sem { Release, Relaxed }
}
names! {
    clusterlaunchcontrol_query_cancel, Instruction::ClusterlaunchcontrolQueryCancel(ClusterlaunchcontrolQueryCancelForm);
    struct ClusterlaunchcontrolIsCanceled { pred: GeneralOperand, try_cancel_response: GeneralOperand }
    struct ClusterlaunchcontrolFirstCtaidVector { ctaid: GeneralOperand, try_cancel_response: GeneralOperand }
    struct ClusterlaunchcontrolFirstCtaid { get_first_ctaid: GetFirstCtaid, reg: GeneralOperand, try_cancel_response: GeneralOperand }
    enum GetFirstCtaid { GetFirstCtaid, GetFirstCtaidX, GetFirstCtaidY, GetFirstCtaidZ }
}
names! {
    clusterlaunchcontrol_try_cancel, Instruction::ClusterlaunchcontrolTryCancel(ClusterlaunchcontrolTryCancelForm);
    struct ClusterlaunchcontrolTryCancel { space: Option<Space>, completion_mechanism: CompletionMechanism, multicast_cluster_all: bool, addr: AddressOperand, mbar: AddressOperand }
    enum Space { SharedCta }
    enum CompletionMechanism { MbarrierCompleteTxBytes }
}
names! {
    elect_sync, Instruction::ElectSync(ElectSyncForm);
    struct ElectSync { d: GeneralOperand, p: GeneralOperand, membermask: GeneralOperand }
}
names! {
    griddepcontrol, Instruction::Griddepcontrol(GriddepcontrolForm);
    struct Griddepcontrol { action: Action }
    enum Action { LaunchDependents, Wait }
}
names! {
    match_sync, Instruction::MatchSync(MatchSyncForm);
    struct MatchAnySync { type_: Type, no_membermask_overlap: bool, d: GeneralOperand, a: GeneralOperand, membermask: GeneralOperand }
    struct MatchAllSync { type_: Type, no_membermask_overlap: bool, d: GeneralOperand, p: Option<GeneralOperand>, a: GeneralOperand, membermask: GeneralOperand }
    enum Type { B32, B64 }
}
names! {
    membar, Instruction::Membar(MembarForm);
    struct Fence { sem: Option<Sem>, scope: Scope }
    struct FenceAcquireRestricted {  }
    struct FenceReleaseRestricted {  }
    struct FenceMbarrierInit { op_restrict: OpRestrict }
    struct FenceProxy { proxykind: Proxykind }
    struct FenceProxySemScope { proxykind: Proxykind, sem: Option<Sem>, scope: Scope }
    struct FenceProxyTensormapRelease { proxies: Proxies, scope: Scope }
    struct FenceProxyTensormapAcquire { proxies: Proxies, scope: Scope, addr: AddressOperand, size: GeneralOperand }
    struct FenceProxyAsyncAcquire {  }
    struct FenceProxyAsyncRelease {  }
    struct FenceProxyAsyncReleaseRead {  }
    struct FenceProxyFabric { fabric_proxies: FabricProxies, sem_fabric: SemFabric }
    struct Membar { level: Level }
    struct MembarProxy { proxykind: Proxykind }
    struct FenceAliasReleaseRead {  }
    struct FenceAsync { sem: Option<Sem>, sync_restrict: Option<SyncRestrict>, scope: Scope }
    struct FenceMbarrierInitRestricted { op_restrict: OpRestrict, async_: bool, sync_restrict: Option<SyncRestrict> }
    struct FenceProxyRestricted { proxykind: Proxykind, sync_restrict: SyncRestrict, sem: Option<Sem>, scope: Option<Scope> }
    struct FenceProxyDirection { direction: Direction, ss: Option<Ss>, sem: Sem, sync_restrict: Option<SyncRestrict>, scope: Scope }
    struct FenceProxyDirectionAddr { direction: Direction, scope: Scope, addr: AddressOperand, size: GeneralOperand }
    enum Sem { Sc, AcqRel, Acquire, Release }
    enum Scope { Cta, Cluster, Gpu, Sys }
    enum OpRestrict { MbarrierInit }
    enum Proxykind { Alias, Async, AsyncGlobal, AsyncSharedCta, AsyncSharedCluster }
    enum Proxies { TensormapGeneric }
    enum FabricProxies { GenericFabric, FabricGeneric, FabricFabric }
    enum SemFabric { Acquire, Release }
    enum Level { Cta, Gl, Sys }
    enum SyncRestrict { SyncRestrictSharedCta, SyncRestrictSharedCluster, SyncRestrictSharedClusterRead }
    enum Direction { TensormapGeneric, AsyncGeneric, GenericFabricAlias, FabricGenericAlias, FabricFabricAlias }
    enum Ss { Global, Shared, SharedCta, SharedCluster }
}
names! {
    multimem_red_async, Instruction::MultimemRedAsync(MultimemRedAsyncForm);
    struct MultimemRedAsync { sem: Sem, scope: Scope, ss: Option<Ss>, op: Op, type_: Type, a: AddressOperand, b: GeneralOperand }
    enum Sem { Release }
    enum Scope { Gpu, Sys }
    enum Ss { Global }
    enum Op { Add }
    enum Type { U32, S32, U64 }
}
names! {
    red, Instruction::Red(RedForm);
    struct Red { sem: Option<Sem>, scope: Option<Scope>, space: Option<Space>, op: Op, level_cache_hint: Option<LevelCacheHint>, type_: Type, a: AddressOperand, b: GeneralOperand, cache_policy: Option<GeneralOperand> }
    struct RedAddNoftz { sem: Option<Sem>, scope: Option<Scope>, space: Option<Space>, level_cache_hint: Option<LevelCacheHint>, type_: Type, a: AddressOperand, b: GeneralOperand, cache_policy: Option<GeneralOperand> }
    struct RedVecF32 { sem: Option<Sem>, scope: Option<Scope>, global: bool, noftz: bool, level_cache_hint: Option<LevelCacheHint>, vec: Vec, a: AddressOperand, b: GeneralOperand, cache_policy: Option<GeneralOperand> }
    struct RedVecHalf { sem: Option<Sem>, scope: Option<Scope>, global: bool, op: Op, level_cache_hint: Option<LevelCacheHint>, vec: Vec, type_: Type, a: AddressOperand, b: GeneralOperand, cache_policy: Option<GeneralOperand> }
    struct RedVecPacked { sem: Option<Sem>, scope: Option<Scope>, global: bool, op: Op, level_cache_hint: Option<LevelCacheHint>, vec: Vec, type_: Type, a: AddressOperand, b: GeneralOperand, cache_policy: Option<GeneralOperand> }
    enum Sem { Relaxed, Release }
    enum Scope { Cta, Cluster, Gpu, Sys }
    enum Space { Global, Shared, SharedCta, SharedCluster }
    enum Op { And, Or, Xor, Add, Inc, Dec, Min, Max }
    enum LevelCacheHint { L2CacheHint }
    enum Type { B32, B64, U32, U64, S32, S64, F32, F64, F16, F16x2, Bf16, Bf16x2 }
    enum Vec { V2, V4, V8 }
}
names! {
    red_async, Instruction::RedAsync(RedAsyncForm);
    struct RedAsyncIncDec { sem: Sem, scope: Scope, ss: Option<Ss>, completion_mechanism: CompletionMechanism, op: Op, type_: Type, a: AddressOperand, b: GeneralOperand, mbar: AddressOperand }
    struct RedAsyncMinMax { sem: Sem, scope: Scope, ss: Option<Ss>, completion_mechanism: CompletionMechanism, op: Op, type_: Type, a: AddressOperand, b: GeneralOperand, mbar: AddressOperand }
    struct RedAsyncBitwise { sem: Sem, scope: Scope, ss: Option<Ss>, completion_mechanism: CompletionMechanism, op: Op, type_: Type, a: AddressOperand, b: GeneralOperand, mbar: AddressOperand }
    struct RedAsyncAdd { sem: Sem, scope: Scope, ss: Option<Ss>, completion_mechanism: CompletionMechanism, type_: Type, a: AddressOperand, b: GeneralOperand, mbar: AddressOperand }
    struct RedAsyncRelease { mmio: bool, sem: Sem, scope: Scope, ss: Option<Ss>, type_: Type, a: AddressOperand, b: GeneralOperand }
    struct RedAsyncNoBarrier { mmio: bool, sem: Sem, scope: Scope, ss: Option<Ss>, completion_mechanism: Option<CompletionMechanism>, op: Op, type_: Type, a: AddressOperand, b: GeneralOperand }
    enum Sem { Relaxed, Release }
    enum Scope { Cluster, Gpu, Sys }
    enum Ss { SharedCluster, Global }
    enum CompletionMechanism { MbarrierCompleteTxBytes }
    enum Op { Inc, Dec, Min, Max, And, Or, Xor, Add }
    enum Type { U32, S32, B32, U64, S64 }
}
names! {
    redux_sync, Instruction::ReduxSync(ReduxSyncForm);
    struct ReduxSyncInt { op: Op, type_: Type, no_membermask_overlap: bool, dst: GeneralOperand, src: GeneralOperand, membermask: GeneralOperand }
    struct ReduxSyncB32 { op: Op, no_membermask_overlap: bool, dst: GeneralOperand, src: GeneralOperand, membermask: GeneralOperand }
    struct ReduxSyncF32 { op: Op, abs: bool, nan: bool, no_membermask_overlap: bool, dst: GeneralOperand, src: GeneralOperand, membermask: GeneralOperand }
    enum Op { Add, Min, Max, And, Or, Xor }
    enum Type { U32, S32 }
}
names! {
    tensormap_cp_fenceproxy, Instruction::TensormapCpFenceproxy(TensormapCpFenceproxyForm);
    struct TensormapCpFenceproxy { cp_qualifiers: CpQualifiers, fence_qualifiers: FenceQualifiers, dst: AddressOperand, src: AddressOperand, size: GeneralOperand }
    enum CpQualifiers { GlobalSharedCta }
    enum FenceQualifiers { TensormapGenericReleaseCta, TensormapGenericReleaseCluster, TensormapGenericReleaseGpu, TensormapGenericReleaseSys }
}
names! {
    vote, Instruction::Vote(VoteForm);
    struct Vote { mode: Mode, d: GeneralOperand, a: GeneralOperand }
    struct VoteBallot { d: GeneralOperand, a: GeneralOperand }
    enum Mode { All, Any, Uni }
}
names! {
    vote_sync, Instruction::VoteSync(VoteSyncForm);
    struct VoteSync { mode: Mode, no_membermask_overlap: bool, d: GeneralOperand, a: GeneralOperand, membermask: GeneralOperand }
    struct VoteSyncBallot { no_membermask_overlap: bool, d: GeneralOperand, a: GeneralOperand, membermask: GeneralOperand }
    enum Mode { All, Any, Uni }
}
names! {
    tcgen05_alloc, Instruction::Tcgen05Alloc(Tcgen05AllocForm);
    struct Tcgen05Alloc { exclusive: bool, cta_group: CtaGroup, shared_cta: bool, dst: AddressOperand, n_cols: GeneralOperand }
    struct Tcgen05Dealloc { exclusive: bool, cta_group: CtaGroup, taddr: GeneralOperand, n_cols: GeneralOperand }
    struct Tcgen05RelinquishAllocPermit { cta_group: CtaGroup }
    enum CtaGroup { CtaGroup1, CtaGroup2 }
}
names! {
    tcgen05_commit, Instruction::Tcgen05Commit(Tcgen05CommitForm);
    struct Tcgen05Commit { cta_group: CtaGroup, completion_mechanism: CompletionMechanism, shared_cluster: bool, multicast: Option<Multicast>, mbar: AddressOperand, cta_mask: Option<GeneralOperand> }
    struct Tcgen05CommitSyncRestrict { cta_group: CtaGroup, completion_mechanism: CompletionMechanism, shared_cluster: bool, multicast: Option<Multicast>, mbar: AddressOperand, cta_mask: Option<GeneralOperand> }
    enum CtaGroup { CtaGroup1, CtaGroup2 }
    enum CompletionMechanism { MbarrierArriveOne }
    enum Multicast { MulticastCluster, MulticastCluster16b, MulticastCluster32b }
}
names! {
    tcgen05_cp, Instruction::Tcgen05Cp(Tcgen05CpForm);
    struct Tcgen05Cp { cta_group: CtaGroup, shape: Shape, multicast: Option<Multicast>, dst_fmt: Option<DstFmt>, src_fmt: Option<SrcFmt>, taddr: AddressOperand, s_desc: GeneralOperand }
    enum CtaGroup { CtaGroup1, CtaGroup2 }
    enum Shape { _128x256b, _4x256b, _128x128b, _64x128b, _32x128b }
    enum Multicast { Warpx2_02_13, Warpx2_01_23, Warpx4 }
    enum DstFmt { B8x16 }
    enum SrcFmt { B6x16P32, B4x16P64 }
}
names! {
    tcgen05_fence, Instruction::Tcgen05Fence(Tcgen05FenceForm);
    struct Tcgen05FenceBeforeThreadSync {  }
    struct Tcgen05FenceAfterThreadSync {  }
}
names! {
    tcgen05_ld, Instruction::Tcgen05Ld(Tcgen05LdForm);
    struct Tcgen05Ld { shape: Shape, num: Num, pack: Option<Pack>, r: GeneralOperand, taddr: AddressOperand }
    struct Tcgen05LdSplit { shape: Shape, num: Num, pack: Option<Pack>, r: GeneralOperand, taddr: AddressOperand, imm_half_splitoff: GeneralOperand }
    struct Tcgen05LdRedF32 { shape: Shape, num: Num, red_op: RedOp, abs: bool, nan: bool, r: GeneralOperand, redval: GeneralOperand, taddr: AddressOperand }
    struct Tcgen05LdRedSplitF32 { shape: Shape, num: Num, red_op: RedOp, abs: bool, nan: bool, r: GeneralOperand, redval: GeneralOperand, taddr: AddressOperand, imm_half_splitoff: GeneralOperand }
    struct Tcgen05LdRedInt { shape: Shape, num: Num, red_op: RedOp, type_: Type, r: GeneralOperand, redval: GeneralOperand, taddr: AddressOperand }
    struct Tcgen05LdRedSplitInt { shape: Shape, num: Num, red_op: RedOp, type_: Type, r: GeneralOperand, redval: GeneralOperand, taddr: AddressOperand, imm_half_splitoff: GeneralOperand }
    struct Tcgen05LdSpcompress { shape: Shape, num: Num, rowop: Rowop, spfactor: Spfactor, abs: bool, type_: Type, idxsize: Idxsize, mdata: GeneralOperand, cdata: GeneralOperand, taddr: AddressOperand }
    struct Tcgen05LdRedSpcompress { shape: Shape, num: Num, rowop: Rowop, spfactor: Spfactor, abs: bool, nan: bool, type_: Type, idxsize: Idxsize, mdata: GeneralOperand, cdata: GeneralOperand, redval: GeneralOperand, taddr: AddressOperand }
    enum Shape { _16x64b, _16x128b, _16x256b, _32x32b, _16x32bx2 }
    enum Num { X1, X2, X4, X8, X16, X32, X64, X128 }
    enum Pack { Pack16b }
    enum RedOp { Min, Max }
    enum Type { U32, S32, F32 }
    enum Rowop { Min, Max }
    enum Spfactor { Sp2_4 }
    enum Idxsize { B2 }
}
names! {
    tcgen05_mma, Instruction::Tcgen05Mma(Tcgen05MmaForm);
    struct Tcgen05Mma { cta_group: CtaGroup, kind: Kind, collector_a_usage: Option<CollectorAUsage>, collector_b_usage: Option<CollectorBUsage>, d_tmem: AddressOperand, a_desc: GeneralOperand, b_desc: GeneralOperand, idesc: GeneralOperand, disable_output_lane: Option<GeneralOperand>, enable_input_d: GeneralOperand, scale_input_d: Option<GeneralOperand> }
    struct Tcgen05MmaTmem { cta_group: CtaGroup, kind: Kind, ashift: bool, collector_a_usage: Option<CollectorAUsage>, collector_b_usage: Option<CollectorBUsage>, d_tmem: AddressOperand, a_tmem: AddressOperand, b_desc: GeneralOperand, idesc: GeneralOperand, disable_output_lane: Option<GeneralOperand>, enable_input_d: GeneralOperand, scale_input_d: Option<GeneralOperand> }
    struct Tcgen05MmaBlockScale { cta_group: CtaGroup, kind: Kind, scale_vectorsize: Option<ScaleVectorsize>, collector_a_usage: Option<CollectorAUsage>, collector_b_usage: Option<CollectorBUsage>, d_tmem: AddressOperand, a_desc: GeneralOperand, b_desc: GeneralOperand, idesc: GeneralOperand, scale_a_tmem: AddressOperand, scale_b_tmem: AddressOperand, enable_input_d: GeneralOperand }
    struct Tcgen05MmaBlockScaleTmem { cta_group: CtaGroup, kind: Kind, scale_vectorsize: Option<ScaleVectorsize>, collector_a_usage: Option<CollectorAUsage>, collector_b_usage: Option<CollectorBUsage>, d_tmem: AddressOperand, a_tmem: AddressOperand, b_desc: GeneralOperand, idesc: GeneralOperand, scale_a_tmem: AddressOperand, scale_b_tmem: AddressOperand, enable_input_d: GeneralOperand }
    struct Tcgen05MmaLut { cta_group: CtaGroup, collector_a_usage: Option<CollectorAUsage>, collector_b_usage: Option<CollectorBUsage>, d_tmem: AddressOperand, a_desc: GeneralOperand, b_compressed_desc: GeneralOperand, b_decompress_metadata: AddressOperand, idesc: GeneralOperand, disable_output_lane: Option<GeneralOperand>, enable_input_d: GeneralOperand }
    struct Tcgen05MmaLutTmem { cta_group: CtaGroup, collector_a_usage: Option<CollectorAUsage>, collector_b_usage: Option<CollectorBUsage>, d_tmem: AddressOperand, a_tmem: AddressOperand, b_compressed_desc: GeneralOperand, b_decompress_metadata: AddressOperand, idesc: GeneralOperand, disable_output_lane: Option<GeneralOperand>, enable_input_d: GeneralOperand }
    struct Tcgen05MmaLutBlockScale { cta_group: CtaGroup, scale_vectorsize: Option<ScaleVectorsize>, collector_a_usage: Option<CollectorAUsage>, collector_b_usage: Option<CollectorBUsage>, d_tmem: AddressOperand, a_desc: GeneralOperand, b_compressed_desc: GeneralOperand, b_decompress_metadata: AddressOperand, idesc: GeneralOperand, scale_a_tmem: AddressOperand, scale_b_tmem: AddressOperand, enable_input_d: GeneralOperand }
    struct Tcgen05MmaLutBlockScaleTmem { cta_group: CtaGroup, scale_vectorsize: Option<ScaleVectorsize>, collector_a_usage: Option<CollectorAUsage>, collector_b_usage: Option<CollectorBUsage>, d_tmem: AddressOperand, a_tmem: AddressOperand, b_compressed_desc: GeneralOperand, b_decompress_metadata: AddressOperand, idesc: GeneralOperand, scale_a_tmem: AddressOperand, scale_b_tmem: AddressOperand, enable_input_d: GeneralOperand }
    enum CtaGroup { CtaGroup1, CtaGroup2 }
    enum Kind { KindF16, KindTf32, KindF8f6f4, KindI8, KindTi16, KindMxf8f6f4, KindMxf4, KindMxf4nvf4 }
    enum CollectorAUsage { CollectorAFill, CollectorAUse, CollectorALastuse, CollectorADiscard }
    enum CollectorBUsage { CollectorBFill, CollectorBUse, CollectorBLastuse, CollectorBDiscard }
    enum ScaleVectorsize { ScaleVec1X, ScaleVec2X, ScaleVec4X, Block16, Block32 }
}
names! {
    tcgen05_mma_sp, Instruction::Tcgen05MmaSp(Tcgen05MmaSpForm);
    struct Tcgen05MmaSp { cta_group: CtaGroup, kind: Kind, collector_a_usage: Option<CollectorAUsage>, collector_b_usage: Option<CollectorBUsage>, d_tmem: AddressOperand, a_desc: GeneralOperand, b_desc: GeneralOperand, sp_meta_tmem: AddressOperand, idesc: GeneralOperand, disable_output_lane: Option<GeneralOperand>, enable_input_d: GeneralOperand, scale_input_d: Option<GeneralOperand> }
    struct Tcgen05MmaSpTmem { cta_group: CtaGroup, kind: Kind, ashift: bool, collector_a_usage: Option<CollectorAUsage>, collector_b_usage: Option<CollectorBUsage>, d_tmem: AddressOperand, a_tmem: AddressOperand, b_desc: GeneralOperand, sp_meta_tmem: AddressOperand, idesc: GeneralOperand, disable_output_lane: Option<GeneralOperand>, enable_input_d: GeneralOperand, scale_input_d: Option<GeneralOperand> }
    struct Tcgen05MmaSpBlockScale { cta_group: CtaGroup, kind: Kind, scale_vectorsize: Option<ScaleVectorsize>, collector_a_usage: Option<CollectorAUsage>, collector_b_usage: Option<CollectorBUsage>, d_tmem: AddressOperand, a_desc: GeneralOperand, b_desc: GeneralOperand, sp_meta_tmem: AddressOperand, idesc: GeneralOperand, scale_a_tmem: AddressOperand, scale_b_tmem: AddressOperand, enable_input_d: GeneralOperand }
    struct Tcgen05MmaSpBlockScaleTmem { cta_group: CtaGroup, kind: Kind, scale_vectorsize: Option<ScaleVectorsize>, collector_a_usage: Option<CollectorAUsage>, collector_b_usage: Option<CollectorBUsage>, d_tmem: AddressOperand, a_tmem: AddressOperand, b_desc: GeneralOperand, sp_meta_tmem: AddressOperand, idesc: GeneralOperand, scale_a_tmem: AddressOperand, scale_b_tmem: AddressOperand, enable_input_d: GeneralOperand }
    enum CtaGroup { CtaGroup1, CtaGroup2 }
    enum Kind { KindF16, KindTf32, KindF8f6f4, KindI8, KindTi16, KindMxf8f6f4, KindMxf4, KindMxf4nvf4 }
    enum CollectorAUsage { CollectorAFill, CollectorAUse, CollectorALastuse, CollectorADiscard }
    enum CollectorBUsage { CollectorBFill, CollectorBUse, CollectorBLastuse, CollectorBDiscard }
    enum ScaleVectorsize { ScaleVec1X, ScaleVec2X, ScaleVec4X, Block16, Block32 }
}
names! {
    tcgen05_mma_ws, Instruction::Tcgen05MmaWs(Tcgen05MmaWsForm);
    struct Tcgen05MmaWs { kind: Kind, collector_usage: Option<CollectorUsage>, d_tmem: AddressOperand, a_desc: GeneralOperand, b_desc: GeneralOperand, idesc: GeneralOperand, enable_input_d: GeneralOperand, zero_column_mask_desc: Option<GeneralOperand> }
    struct Tcgen05MmaWsTmem { kind: Kind, collector_usage: Option<CollectorUsage>, d_tmem: AddressOperand, a_tmem: AddressOperand, b_desc: GeneralOperand, idesc: GeneralOperand, enable_input_d: GeneralOperand, zero_column_mask_desc: Option<GeneralOperand> }
    enum Kind { KindF16, KindTf32, KindF8f6f4, KindI8, KindTi16 }
    enum CollectorUsage { CollectorB0Fill, CollectorB0Use, CollectorB0Lastuse, CollectorB0Discard, CollectorB1Fill, CollectorB1Use, CollectorB1Lastuse, CollectorB1Discard, CollectorB2Fill, CollectorB2Use, CollectorB2Lastuse, CollectorB2Discard, CollectorB3Fill, CollectorB3Use, CollectorB3Lastuse, CollectorB3Discard }
}
names! {
    tcgen05_mma_ws_sp, Instruction::Tcgen05MmaWsSp(Tcgen05MmaWsSpForm);
    struct Tcgen05MmaWsSp { kind: Kind, collector_usage: Option<CollectorUsage>, d_tmem: AddressOperand, a_desc: GeneralOperand, b_desc: GeneralOperand, sp_meta_tmem: AddressOperand, idesc: GeneralOperand, enable_input_d: GeneralOperand, zero_column_mask_desc: Option<GeneralOperand> }
    struct Tcgen05MmaWsSpTmem { kind: Kind, collector_usage: Option<CollectorUsage>, d_tmem: AddressOperand, a_tmem: AddressOperand, b_desc: GeneralOperand, sp_meta_tmem: AddressOperand, idesc: GeneralOperand, enable_input_d: GeneralOperand, zero_column_mask_desc: Option<GeneralOperand> }
    enum Kind { KindF16, KindTf32, KindF8f6f4, KindI8, KindTi16 }
    enum CollectorUsage { CollectorB0Fill, CollectorB0Use, CollectorB0Lastuse, CollectorB0Discard, CollectorB1Fill, CollectorB1Use, CollectorB1Lastuse, CollectorB1Discard, CollectorB2Fill, CollectorB2Use, CollectorB2Lastuse, CollectorB2Discard, CollectorB3Fill, CollectorB3Use, CollectorB3Lastuse, CollectorB3Discard }
}
names! {
    tcgen05_shift, Instruction::Tcgen05Shift(Tcgen05ShiftForm);
    struct Tcgen05Shift { cta_group: CtaGroup, taddr: AddressOperand }
    enum CtaGroup { CtaGroup1, CtaGroup2 }
}
names! {
    tcgen05_st, Instruction::Tcgen05St(Tcgen05StForm);
    struct Tcgen05St { shape: Shape, num: Num, unpack: Option<Unpack>, taddr: AddressOperand, r: GeneralOperand }
    struct Tcgen05StSplit { shape: Shape, num: Num, unpack: Option<Unpack>, taddr: AddressOperand, imm_half_splitoff: GeneralOperand, r: GeneralOperand }
    enum Shape { _16x64b, _16x128b, _16x256b, _32x32b, _16x32bx2 }
    enum Num { X1, X2, X4, X8, X16, X32, X64, X128 }
    enum Unpack { Unpack16b }
}
names! {
    tcgen05_wait, Instruction::Tcgen05Wait(Tcgen05WaitForm);
    struct Tcgen05Wait { wait_operation: WaitOperation }
    enum WaitOperation { WaitLd, WaitSt }
}
names! {
    istypep, Instruction::Istypep(IstypepForm);
    struct Istypep { type_: Type, p: GeneralOperand, a: GeneralOperand }
    enum Type { Texref, Samplerref, Surfref }
}
names! {
    tex, Instruction::Tex(TexForm);
    struct TexV4 { geom: Geom, dtype: Dtype, ctype: Ctype, uni: bool, d: GeneralOperand, p: Option<GeneralOperand>, a: GeneralOperand, b: Option<GeneralOperand>, c: GeneralOperand, e: Option<GeneralOperand>, e_or_f: Option<GeneralOperand> }
    struct TexV2 { geom: Geom, ctype: Ctype, uni: bool, d: GeneralOperand, p: Option<GeneralOperand>, a: GeneralOperand, b: Option<GeneralOperand>, c: GeneralOperand, e: Option<GeneralOperand>, e_or_f: Option<GeneralOperand> }
    struct TexBaseV4 { geom: Geom, dtype: Dtype, ctype: Ctype, uni: bool, d: GeneralOperand, p: Option<GeneralOperand>, a: GeneralOperand, b: Option<GeneralOperand>, c: GeneralOperand, e: Option<GeneralOperand>, e_or_f: Option<GeneralOperand> }
    struct TexLevelV4 { geom: Geom, dtype: Dtype, ctype: Ctype, uni: bool, d: GeneralOperand, p: Option<GeneralOperand>, a: GeneralOperand, b: Option<GeneralOperand>, c: GeneralOperand, lod: GeneralOperand, e: Option<GeneralOperand>, e_or_f: Option<GeneralOperand> }
    struct TexGradV4 { geom: Geom, dtype: Dtype, ctype: Ctype, uni: bool, d: GeneralOperand, p: Option<GeneralOperand>, a: GeneralOperand, b: Option<GeneralOperand>, c: GeneralOperand, d_pdx: GeneralOperand, d_pdy: GeneralOperand, e: Option<GeneralOperand>, e_or_f: Option<GeneralOperand> }
    struct TexBaseV2 { geom: Geom, ctype: Ctype, uni: bool, d: GeneralOperand, p: Option<GeneralOperand>, a: GeneralOperand, b: Option<GeneralOperand>, c: GeneralOperand, e: Option<GeneralOperand>, e_or_f: Option<GeneralOperand> }
    struct TexLevelV2 { geom: Geom, ctype: Ctype, uni: bool, d: GeneralOperand, p: Option<GeneralOperand>, a: GeneralOperand, b: Option<GeneralOperand>, c: GeneralOperand, lod: GeneralOperand, e: Option<GeneralOperand>, e_or_f: Option<GeneralOperand> }
    struct TexGradV2 { geom: Geom, ctype: Ctype, uni: bool, d: GeneralOperand, p: Option<GeneralOperand>, a: GeneralOperand, b: Option<GeneralOperand>, c: GeneralOperand, d_pdx: GeneralOperand, d_pdy: GeneralOperand, e: Option<GeneralOperand>, e_or_f: Option<GeneralOperand> }
    struct TexUnbracketed { geom: Geom, dtype: Dtype, ctype: Ctype, d: GeneralOperand, a: GeneralOperand, c: GeneralOperand }
    enum Geom { _1d, _2d, _3d, A1d, A2d, Cube, Acube, _2dms, A2dms }
    enum Dtype { U32, S32, F16, F32 }
    enum Ctype { S32, F32 }
}
names! {
    tld4, Instruction::Tld4(Tld4Form);
    struct Tld4 { comp: Comp, geom: Geom, dtype: Dtype, uni: bool, d: GeneralOperand, p: Option<GeneralOperand>, a: GeneralOperand, b: Option<GeneralOperand>, c: GeneralOperand, e: Option<GeneralOperand>, e_or_f: Option<GeneralOperand> }
    enum Comp { R, G, B, A }
    enum Geom { _2d, A2d, Cube, Acube }
    enum Dtype { U32, S32, F32 }
}
names! {
    txq, Instruction::Txq(TxqForm);
    struct TxqTexture { tquery: Tquery, d: GeneralOperand, a: AddressOperand }
    struct TxqLevel { tlquery: Tlquery, d: GeneralOperand, a: AddressOperand, lod: GeneralOperand }
    struct TxqSampler { squery: Squery, d: GeneralOperand, a: AddressOperand }
    enum Tquery { Width, Height, Depth, ChannelDataType, ChannelOrder, NormalizedCoords, ArraySize, NumMipmapLevels, NumSamples, MemoryLayout }
    enum Tlquery { Width, Height, Depth }
    enum Squery { ForceUnnormalizedCoords, FilterMode, AddrMode0, AddrMode1, AddrMode2 }
}
names! {
    vadd, Instruction::Vadd(VaddForm);
    struct Vadd { vop: Vop, dtype: Dtype, atype: Atype, btype: Btype, sat: bool, d: GeneralOperand, a: GeneralOperand, asel: Option<Asel>, b: GeneralOperand, bsel: Option<Bsel> }
    struct VaddOp2 { vop: Vop, dtype: Dtype, atype: Atype, btype: Btype, sat: bool, op2: Op2, d: GeneralOperand, a: GeneralOperand, asel: Option<Asel>, b: GeneralOperand, bsel: Option<Bsel>, c: GeneralOperand }
    struct VaddMerge { vop: Vop, dtype: Dtype, atype: Atype, btype: Btype, sat: bool, d: GeneralOperand, dsel: Option<Dsel>, a: GeneralOperand, asel: Option<Asel>, b: GeneralOperand, bsel: Option<Bsel>, c: GeneralOperand }
    enum Vop { Vadd, Vsub, Vabsdiff, Vmin, Vmax }
    enum Dtype { U32, S32 }
    enum Atype { U32, S32 }
    enum Btype { U32, S32 }
    enum Asel { B0, B1, B2, B3, H0, H1 }
    enum Bsel { B0, B1, B2, B3, H0, H1 }
    enum Op2 { Add, Min, Max }
    enum Dsel { B0, B1, B2, B3, H0, H1 }
}
names! {
    vadd2, Instruction::Vadd2(Vadd2Form);
    struct Vadd2 { vop2: Vop2, dtype: Dtype, atype: Atype, btype: Btype, sat: bool, d: GeneralOperand, mask: Option<Mask>, a: GeneralOperand, asel: Option<Asel>, b: GeneralOperand, bsel: Option<Bsel>, c: GeneralOperand }
    struct Vadd2Add { vop2: Vop2, dtype: Dtype, atype: Atype, btype: Btype, d: GeneralOperand, mask: Option<Mask>, a: GeneralOperand, asel: Option<Asel>, b: GeneralOperand, bsel: Option<Bsel>, c: GeneralOperand }
    enum Vop2 { Vadd2, Vsub2, Vavrg2, Vabsdiff2, Vmin2, Vmax2 }
    enum Dtype { U32, S32 }
    enum Atype { U32, S32 }
    enum Btype { U32, S32 }
    enum Mask { H0, H1, H10 }
    enum Asel { H00, H01, H02, H03, H10, H11, H12, H13, H20, H21, H22, H23, H30, H31, H32, H33 }
    enum Bsel { H00, H01, H02, H03, H10, H11, H12, H13, H20, H21, H22, H23, H30, H31, H32, H33 }
}
names! {
    vadd4, Instruction::Vadd4(Vadd4Form);
    struct Vadd4 { vop4: Vop4, dtype: Dtype, atype: Atype, btype: Btype, sat: bool, d: GeneralOperand, mask: Option<Mask>, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct Vadd4Add { vop4: Vop4, dtype: Dtype, atype: Atype, btype: Btype, d: GeneralOperand, mask: Option<Mask>, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    enum Vop4 { Vadd4, Vsub4, Vavrg4, Vabsdiff4, Vmin4, Vmax4 }
    enum Dtype { U32, S32 }
    enum Atype { U32, S32 }
    enum Btype { U32, S32 }
    enum Mask { B0, B1, B10, B2, B20, B21, B210, B3, B30, B31, B310, B32, B320, B321, B3210 }
}
names! {
    vmad, Instruction::Vmad(VmadForm);
    struct Vmad { dtype: Dtype, atype: Atype, btype: Btype, sat: bool, scale: Option<Scale>, d: GeneralOperand, a: GeneralOperand, asel: Option<Asel>, b: GeneralOperand, bsel: Option<Bsel>, c: GeneralOperand }
    struct VmadPo { dtype: Dtype, atype: Atype, btype: Btype, sat: bool, scale: Option<Scale>, d: GeneralOperand, a: GeneralOperand, asel: Option<Asel>, b: GeneralOperand, bsel: Option<Bsel>, c: GeneralOperand }
    enum Dtype { U32, S32 }
    enum Atype { U32, S32 }
    enum Btype { U32, S32 }
    enum Scale { Shr7, Shr15 }
    enum Asel { B0, B1, B2, B3, H0, H1 }
    enum Bsel { B0, B1, B2, B3, H0, H1 }
}
names! {
    vset, Instruction::Vset(VsetForm);
    struct Vset { atype: Atype, btype: Btype, cmp: Cmp, d: GeneralOperand, a: GeneralOperand, asel: Option<Asel>, b: GeneralOperand, bsel: Option<Bsel> }
    struct VsetOp2 { atype: Atype, btype: Btype, cmp: Cmp, op2: Op2, d: GeneralOperand, a: GeneralOperand, asel: Option<Asel>, b: GeneralOperand, bsel: Option<Bsel>, c: GeneralOperand }
    struct VsetMerge { atype: Atype, btype: Btype, cmp: Cmp, d: GeneralOperand, dsel: Option<Dsel>, a: GeneralOperand, asel: Option<Asel>, b: GeneralOperand, bsel: Option<Bsel>, c: GeneralOperand }
    enum Atype { U32, S32 }
    enum Btype { U32, S32 }
    enum Cmp { Eq, Ne, Lt, Le, Gt, Ge }
    enum Asel { B0, B1, B2, B3, H0, H1 }
    enum Bsel { B0, B1, B2, B3, H0, H1 }
    enum Op2 { Add, Min, Max }
    enum Dsel { B0, B1, B2, B3, H0, H1 }
}
names! {
    vset2, Instruction::Vset2(Vset2Form);
    struct Vset2 { atype: Atype, btype: Btype, cmp: Cmp, d: GeneralOperand, mask: Option<Mask>, a: GeneralOperand, asel: Option<Asel>, b: GeneralOperand, bsel: Option<Bsel>, c: GeneralOperand }
    struct Vset2Add { atype: Atype, btype: Btype, cmp: Cmp, d: GeneralOperand, mask: Option<Mask>, a: GeneralOperand, asel: Option<Asel>, b: GeneralOperand, bsel: Option<Bsel>, c: GeneralOperand }
    enum Atype { U32, S32 }
    enum Btype { U32, S32 }
    enum Cmp { Eq, Ne, Lt, Le, Gt, Ge }
    enum Mask { H0, H1, H10 }
    enum Asel { H00, H01, H02, H03, H10, H11, H12, H13, H20, H21, H22, H23, H30, H31, H32, H33 }
    enum Bsel { H00, H01, H02, H03, H10, H11, H12, H13, H20, H21, H22, H23, H30, H31, H32, H33 }
}
names! {
    vset4, Instruction::Vset4(Vset4Form);
    struct Vset4 { atype: Atype, btype: Btype, cmp: Cmp, d: GeneralOperand, mask: Option<Mask>, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    struct Vset4Add { atype: Atype, btype: Btype, cmp: Cmp, d: GeneralOperand, mask: Option<Mask>, a: GeneralOperand, b: GeneralOperand, c: GeneralOperand }
    enum Atype { U32, S32 }
    enum Btype { U32, S32 }
    enum Cmp { Eq, Ne, Lt, Le, Gt, Ge }
    enum Mask { B0, B1, B10, B2, B20, B21, B210, B3, B30, B31, B310, B32, B320, B321, B3210 }
}
names! {
    vshl, Instruction::Vshl(VshlForm);
    struct Vshl { vop: Vop, dtype: Dtype, atype: Atype, sat: bool, mode: Mode, d: GeneralOperand, a: GeneralOperand, asel: Option<Asel>, b: GeneralOperand, bsel: Option<Bsel> }
    struct VshlOp2 { vop: Vop, dtype: Dtype, atype: Atype, sat: bool, mode: Mode, op2: Op2, d: GeneralOperand, a: GeneralOperand, asel: Option<Asel>, b: GeneralOperand, bsel: Option<Bsel>, c: GeneralOperand }
    struct VshlMerge { vop: Vop, dtype: Dtype, atype: Atype, sat: bool, mode: Mode, d: GeneralOperand, dsel: Option<Dsel>, a: GeneralOperand, asel: Option<Asel>, b: GeneralOperand, bsel: Option<Bsel>, c: GeneralOperand }
    enum Vop { Vshl, Vshr }
    enum Dtype { U32, S32 }
    enum Atype { U32, S32 }
    enum Mode { Clamp, Wrap }
    enum Asel { B0, B1, B2, B3, H0, H1 }
    enum Bsel { B0, B1, B2, B3, H0, H1 }
    enum Op2 { Add, Min, Max }
    enum Dsel { B0, B1, B2, B3, H0, H1 }
}
names! {
    wgmma_commit_group, Instruction::WgmmaCommitGroup(WgmmaCommitGroupForm);
    struct WgmmaCommitGroup { aligned: bool }
}
names! {
    wgmma_fence, Instruction::WgmmaFence(WgmmaFenceForm);
    struct WgmmaFence { aligned: bool }
}
names! {
    wgmma_mma_async, Instruction::WgmmaMmaAsync(WgmmaMmaAsyncForm);
    struct WgmmaMmaAsyncF16 { aligned: bool, shape: Shape, dtype: Dtype, d: GeneralOperand, a_desc: GeneralOperand, b_desc: GeneralOperand, scale_d: GeneralOperand, imm_scale_a: GeneralOperand, imm_scale_b: GeneralOperand, imm_trans_a: GeneralOperand, imm_trans_b: GeneralOperand }
    struct WgmmaMmaAsyncF16Registers { aligned: bool, shape: Shape, dtype: Dtype, d: GeneralOperand, a: GeneralOperand, b_desc: GeneralOperand, scale_d: GeneralOperand, imm_scale_a: GeneralOperand, imm_scale_b: GeneralOperand, imm_trans_b: GeneralOperand }
    struct WgmmaMmaAsyncBf16 { aligned: bool, shape: Shape, dtype: Dtype, d: GeneralOperand, a_desc: GeneralOperand, b_desc: GeneralOperand, scale_d: GeneralOperand, imm_scale_a: GeneralOperand, imm_scale_b: GeneralOperand, imm_trans_a: GeneralOperand, imm_trans_b: GeneralOperand }
    struct WgmmaMmaAsyncBf16Registers { aligned: bool, shape: Shape, dtype: Dtype, d: GeneralOperand, a: GeneralOperand, b_desc: GeneralOperand, scale_d: GeneralOperand, imm_scale_a: GeneralOperand, imm_scale_b: GeneralOperand, imm_trans_b: GeneralOperand }
    struct WgmmaMmaAsyncTf32 { aligned: bool, shape: Shape, dtype: Dtype, d: GeneralOperand, a: GeneralOperand, b_desc: GeneralOperand, scale_d: GeneralOperand, imm_scale_a: GeneralOperand, imm_scale_b: GeneralOperand }
    struct WgmmaMmaAsyncF8 { aligned: bool, shape: Shape, dtype: Dtype, atype: Atype, btype: Btype, d: GeneralOperand, a: GeneralOperand, b_desc: GeneralOperand, scale_d: GeneralOperand, imm_scale_a: GeneralOperand, imm_scale_b: GeneralOperand }
    struct WgmmaMmaAsyncInt8 { aligned: bool, shape: Shape, satfinite: bool, atype: Atype, btype: Btype, d: GeneralOperand, a: GeneralOperand, b_desc: GeneralOperand, scale_d: GeneralOperand }
    struct WgmmaMmaAsyncB1 { aligned: bool, shape: Shape, op: Op, d: GeneralOperand, a: GeneralOperand, b_desc: GeneralOperand, scale_d: GeneralOperand }
    enum Shape { M64n8k16, M64n16k16, M64n24k16, M64n32k16, M64n40k16, M64n48k16, M64n56k16, M64n64k16, M64n72k16, M64n80k16, M64n88k16, M64n96k16, M64n104k16, M64n112k16, M64n120k16, M64n128k16, M64n136k16, M64n144k16, M64n152k16, M64n160k16, M64n168k16, M64n176k16, M64n184k16, M64n192k16, M64n200k16, M64n208k16, M64n216k16, M64n224k16, M64n232k16, M64n240k16, M64n248k16, M64n256k16, M64n8k8, M64n16k8, M64n24k8, M64n32k8, M64n40k8, M64n48k8, M64n56k8, M64n64k8, M64n72k8, M64n80k8, M64n88k8, M64n96k8, M64n104k8, M64n112k8, M64n120k8, M64n128k8, M64n136k8, M64n144k8, M64n152k8, M64n160k8, M64n168k8, M64n176k8, M64n184k8, M64n192k8, M64n200k8, M64n208k8, M64n216k8, M64n224k8, M64n232k8, M64n240k8, M64n248k8, M64n256k8, M64n8k32, M64n16k32, M64n24k32, M64n32k32, M64n40k32, M64n48k32, M64n56k32, M64n64k32, M64n72k32, M64n80k32, M64n88k32, M64n96k32, M64n104k32, M64n112k32, M64n120k32, M64n128k32, M64n136k32, M64n144k32, M64n152k32, M64n160k32, M64n168k32, M64n176k32, M64n184k32, M64n192k32, M64n200k32, M64n208k32, M64n216k32, M64n224k32, M64n232k32, M64n240k32, M64n248k32, M64n256k32, M64n8k256, M64n16k256, M64n24k256, M64n32k256, M64n48k256, M64n64k256, M64n80k256, M64n96k256, M64n112k256, M64n128k256, M64n144k256, M64n160k256, M64n176k256, M64n192k256, M64n208k256, M64n224k256, M64n240k256, M64n256k256 }
    enum Dtype { F16, F32 }
    enum Atype { E4m3, E5m2, S8, U8 }
    enum Btype { E4m3, E5m2, S8, U8 }
    enum Op { And }
}
names! {
    wgmma_mma_async_sp, Instruction::WgmmaMmaAsyncSp(WgmmaMmaAsyncSpForm);
    struct WgmmaMmaAsyncSpF16 { aligned: bool, shape: Shape, dtype: Dtype, d: GeneralOperand, a_desc: GeneralOperand, b_desc: GeneralOperand, sp_meta: GeneralOperand, sp_sel: GeneralOperand, scale_d: GeneralOperand, imm_scale_a: GeneralOperand, imm_scale_b: GeneralOperand, imm_trans_a: GeneralOperand, imm_trans_b: GeneralOperand }
    struct WgmmaMmaAsyncSpF16Registers { aligned: bool, shape: Shape, dtype: Dtype, d: GeneralOperand, a: GeneralOperand, b_desc: GeneralOperand, sp_meta: GeneralOperand, sp_sel: GeneralOperand, scale_d: GeneralOperand, imm_scale_a: GeneralOperand, imm_scale_b: GeneralOperand, imm_trans_b: GeneralOperand }
    struct WgmmaMmaAsyncSpBf16 { aligned: bool, shape: Shape, dtype: Dtype, d: GeneralOperand, a_desc: GeneralOperand, b_desc: GeneralOperand, sp_meta: GeneralOperand, sp_sel: GeneralOperand, scale_d: GeneralOperand, imm_scale_a: GeneralOperand, imm_scale_b: GeneralOperand, imm_trans_a: GeneralOperand, imm_trans_b: GeneralOperand }
    struct WgmmaMmaAsyncSpBf16Registers { aligned: bool, shape: Shape, dtype: Dtype, d: GeneralOperand, a: GeneralOperand, b_desc: GeneralOperand, sp_meta: GeneralOperand, sp_sel: GeneralOperand, scale_d: GeneralOperand, imm_scale_a: GeneralOperand, imm_scale_b: GeneralOperand, imm_trans_b: GeneralOperand }
    struct WgmmaMmaAsyncSpTf32 { aligned: bool, shape: Shape, dtype: Dtype, d: GeneralOperand, a: GeneralOperand, b_desc: GeneralOperand, sp_meta: GeneralOperand, sp_sel: GeneralOperand, scale_d: GeneralOperand, imm_scale_a: GeneralOperand, imm_scale_b: GeneralOperand }
    struct WgmmaMmaAsyncSpF8 { aligned: bool, shape: Shape, dtype: Dtype, atype: Atype, btype: Btype, d: GeneralOperand, a: GeneralOperand, b_desc: GeneralOperand, sp_meta: GeneralOperand, sp_sel: GeneralOperand, scale_d: GeneralOperand, imm_scale_a: GeneralOperand, imm_scale_b: GeneralOperand }
    struct WgmmaMmaAsyncSpInt8 { aligned: bool, shape: Shape, satfinite: bool, atype: Atype, btype: Btype, d: GeneralOperand, a: GeneralOperand, b_desc: GeneralOperand, sp_meta: GeneralOperand, sp_sel: GeneralOperand, scale_d: GeneralOperand }
    enum Shape { M64n8k32, M64n16k32, M64n24k32, M64n32k32, M64n40k32, M64n48k32, M64n56k32, M64n64k32, M64n72k32, M64n80k32, M64n88k32, M64n96k32, M64n104k32, M64n112k32, M64n120k32, M64n128k32, M64n136k32, M64n144k32, M64n152k32, M64n160k32, M64n168k32, M64n176k32, M64n184k32, M64n192k32, M64n200k32, M64n208k32, M64n216k32, M64n224k32, M64n232k32, M64n240k32, M64n248k32, M64n256k32, M64n8k16, M64n16k16, M64n24k16, M64n32k16, M64n40k16, M64n48k16, M64n56k16, M64n64k16, M64n72k16, M64n80k16, M64n88k16, M64n96k16, M64n104k16, M64n112k16, M64n120k16, M64n128k16, M64n136k16, M64n144k16, M64n152k16, M64n160k16, M64n168k16, M64n176k16, M64n184k16, M64n192k16, M64n200k16, M64n208k16, M64n216k16, M64n224k16, M64n232k16, M64n240k16, M64n248k16, M64n256k16, M64n8k64, M64n16k64, M64n24k64, M64n32k64, M64n40k64, M64n48k64, M64n56k64, M64n64k64, M64n72k64, M64n80k64, M64n88k64, M64n96k64, M64n104k64, M64n112k64, M64n120k64, M64n128k64, M64n136k64, M64n144k64, M64n152k64, M64n160k64, M64n168k64, M64n176k64, M64n184k64, M64n192k64, M64n200k64, M64n208k64, M64n216k64, M64n224k64, M64n232k64, M64n240k64, M64n248k64, M64n256k64 }
    enum Dtype { F16, F32 }
    enum Atype { E4m3, E5m2, S8, U8 }
    enum Btype { E4m3, E5m2, S8, U8 }
}
names! {
    wgmma_wait_group, Instruction::WgmmaWaitGroup(WgmmaWaitGroupForm);
    struct WgmmaWaitGroup { aligned: bool, n: GeneralOperand }
}
