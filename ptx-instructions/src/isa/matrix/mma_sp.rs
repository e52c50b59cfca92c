//! `mma.sp` and `mma.sp::ordered_metadata`, from section 9.7.16.6.3 of the manual.

use super::mma::scale_selectors;

crate::ptx_instruction! {
    mma.spvariant.sync.aligned.m16n8k16.row.col.dtype.f16.f16.ctype  d, a, b, c, e, f;  as MmaSpF16M16n8k16
    mma.spvariant.sync.aligned.m16n8k32.row.col.dtype.f16.f16.ctype  d, a, b, c, e, f;  as MmaSpF16M16n8k32

    .ctype     = {.f16, .f32};
    .dtype     = {.f16, .f32};
    .spvariant = {.sp, .sp::ordered_metadata};

    mma.spvariant.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32     d, a, b, c, e, f;  as MmaSpBf16M16n8k16
    mma.spvariant.sync.aligned.m16n8k32.row.col.f32.bf16.bf16.f32     d, a, b, c, e, f;  as MmaSpBf16M16n8k32
    mma.spvariant.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32      d, a, b, c, e, f;  as MmaSpTf32M16n8k8
    mma.spvariant.sync.aligned.m16n8k16.row.col.f32.tf32.tf32.f32     d, a, b, c, e, f;  as MmaSpTf32M16n8k16
    mma.spvariant.sync.aligned.m16n8k64.row.col.f32.f8type.f8type.f32 d, a, b, c, e, f;  as MmaSpF8
    mma.sp::ordered_metadata.sync.aligned.m16n8k64.row.col.kind.dtype.f8f6f4type.f8f6f4type.ctype d, a, b, c, e, f;  as MmaSpF8f6f4

    .f8type     = {.e4m3, .e5m2};
    .spvariant  = {.sp, .sp::ordered_metadata};
    .f8f6f4type = {.e4m3, .e5m2, .e3m2, .e2m3, .e2m1};
    .kind       = {kind::f8f6f4};
    .ctype      = {.f16, .f32};
    .dtype      = {.f16, .f32};

    mma.spvariant.sync.aligned.m16n8k128.row.col.kind.block_scale{.scale_vec_size}.f32.e2m1.e2m1.f32.stype d, a, b, c, e, f, scale-a-data, {byte-id-a, thread-id-a}, scale-b-data, {byte-id-b, thread-id-b};  as MmaSpMxf4

    .spvariant      = {.sp::ordered_metadata};
    .kind           = {.kind::mxf4};
    .scale_vec_size = {.scale_vec::2X};
    .stype          = {.ue8m0};

    mma.spvariant.sync.aligned.m16n8k128.row.col.kind.block_scale.scale_vec_size.f32.e2m1.e2m1.f32.stype d, a, b, c, e, f, scale-a-data, {byte-id-a, thread-id-a}, scale-b-data, {byte-id-b, thread-id-b};  as MmaSpMxf4nvf4

    .spvariant      = {.sp::ordered_metadata};
    .kind           = {.kind::mxf4nvf4};
    .scale_vec_size = {.scale_vec::2X, .scale_vec::4X};
    .stype          = {.ue8m0, .ue4m3};

    mma.spvariant.sync.aligned.m16n8k64.row.col.kind.block_scale{.scale_vec_size}.f32.f8f6f4type.f8f6f4type.f32.stype d, a, b, c, e, f, scale-a-data, {byte-id-a, thread-id-a}, scale-b-data, {byte-id-b, thread-id-b};  as MmaSpMxf8f6f4

    .spvariant      = {.sp::ordered_metadata};
    .kind           = {.kind::mxf8f6f4};
    .scale_vec_size = {.scale_vec::1X};
    .f8f6f4type     = {.e4m3, .e5m2, .e3m2, .e2m3, .e2m1};
    .stype          = {.ue8m0};

    mma.spvariant.sync.aligned.shape.row.col{.satfinite}.s32.atype.btype.s32 d, a, b, c, e, f;  as MmaSpInt8

    .shape     = {.m16n8k32, .m16n8k64}
    .atype     = {.u8, .s8};
    .btype     = {.u8, .s8};
    .spvariant = {.sp, .sp::ordered_metadata};

    mma.spvariant.sync.aligned.shape.row.col{.satfinite}.s32.atype.btype.s32 d, a, b, c, e, f;  as MmaSpInt4

    .shape     = {.m16n8k64, .m16n8k128}
    .atype     = {.u4, .s4};
    .btype     = {.u4, .s4};
    .spvariant = {.sp, .sp::ordered_metadata};

    // Beyond the manual: `.f16` accumulators without `.kind`.
    mma.sp::ordered_metadata.sync.aligned.m16n8k64.row.col.f16.f8type.f8type.f16 d, a, b, c, e, f;  as MmaSpF8ToF16

    /// Multiplies a sparse matrix by a dense one and adds a third, across a warp.
    where {
        // Each of these stands twice in its form: for A, and then for B.
        rename .f8type, .f8f6f4type as .atype;
        rename .f8type, .f8f6f4type as .btype;
        rename byte-id-a-thread-id-a as selector-a;
        rename byte-id-b-thread-id-b as selector-b;

        like mma;

        since ptx 7.1, sm_80;
        since ptx 8.5 if .sp::ordered_metadata;
        since ptx 8.6, sm_100f | sm_110f | sm_120f if MmaSpF8f6f4;
        since ptx 8.7, sm_120f if .f16 & .m16n8k64;
        since ptx 8.7, sm_120a | sm_121a if .block_scale & (.kind::mxf4 | .kind::mxf4nvf4);

        check scale_selectors if .block_scale;

        // The 32 threads of a warp hold 1024 bits in each register, and half of A is left out.
        a: shape.m * shape.k * bits(type[1]) / 2048 of matrix_register;
        b: shape.k * shape.n * bits(type[1]) / 1024 of matrix_register;
        // These kinds pad each element to a byte.
        if .kind::f8f6f4 | .kind::mxf8f6f4 {
            a: shape.m * shape.k * 8 / 2048 of matrix_register;
            b: shape.k * shape.n * 8 / 1024 of matrix_register;
        }
        a, b: not .u32 not .s32 not .f32 not .pred not float if type[1] = .f16 | .block_scale;
        a, b: not .f16x2 if .block_scale;
        a, b: only braces;
        d, c: 4 of type[0] not punned;
        d, c: not .f16x2 if .s32;
        d, c: 2 of .f16x2 not punned if type[0] = .f16;
        // Only the width counts for these accumulators.
        d, c: 4 of matrix_register if .f32 & type[1] in { .f16, .bf16, .tf32 };
        d: or sink;
        e: matrix_register or braces;
        // `f` picks the threads of each four that hold the metadata. Larger metadata leaves fewer choices.
        f: .u32 only constant in { 0 };
        f: in 0..=1 if type[1] in { .f16, .bf16, .tf32 } | (.s32 & shape.k * bits(type[1]) = 256);
        f: in 0..=3 if type[1] in { .f16, .bf16, .tf32 } & shape.k * bits(type[1]) = 256;

        run crate::isa::common::mma::multiply;

        // Beyond the manual: the kinds of block scaling without it.
        tolerate .kind = { .kind::mxf8f6f4, .kind::mxf4, .kind::mxf4nvf4 } if MmaSpF8f6f4;
        since sm_100a | sm_103a | sm_107a | sm_110a | sm_120a | sm_121a
            if MmaSpF8f6f4 & (.kind::mxf4 | .kind::mxf4nvf4);
        // `ptxas` is lax about the braces of `a`, the length of `e` and the range of `f`.
        a: matrix_register if .sp::ordered_metadata & MmaSpInt8 & length(a) = 1 & !(a is vector);
        e: unknown of matrix_register if length(e) > 1;
        f: in 0..=3 if MmaSpF16M16n8k32 & .f32;
    }
}
