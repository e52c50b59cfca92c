//! `mma`, from section 9.7.16.5.14 of the manual.

use crate::{GeneralOperand, InstructionView, Violation};

crate::ptx_instruction! {
    mma.sync.aligned.m8n8k4.alayout.blayout.dtype.f16.f16.ctype  d, a, b, c;  as MmaF16M8n8k4
    mma.sync.aligned.m16n8k8.row.col.dtype.f16.f16.ctype  d, a, b, c;         as MmaF16M16n8k8
    mma.sync.aligned.m16n8k16.row.col.dtype.f16.f16.ctype d, a, b, c;         as MmaF16M16n8k16

    .alayout = {.row, .col};
    .blayout = {.row, .col};
    .ctype   = {.f16, .f32};
    .dtype   = {.f16, .f32};

    mma.sync.aligned.m16n8k4.row.col.f32.tf32.tf32.f32        d, a, b, c;                 as MmaTf32M16n8k4
    mma.sync.aligned.m16n8k8.row.col.f32.atype.btype.f32      d, a, b, c;  as MmaBf16OrTf32M16n8k8
    mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32       d, a, b, c;                 as MmaBf16M16n8k16
    mma.sync.aligned.shape.row.col.dtype.f8type.f8type.ctype  d, a, b, c;                 as MmaF8
    mma.sync.aligned.m16n8k32.row.col.kind.dtype.f8f6f4type.f8f6f4type.ctype d, a, b, c;  as MmaF8f6f4

    .atype      = {.bf16, .tf32};
    .btype      = {.bf16, .tf32};
    .f8type     = {.e4m3, .e5m2};
    .f8f6f4type = {.e4m3, .e5m2, .e3m2, .e2m3, .e2m1};
    .ctype      = {.f16, .f32};
    .dtype      = {.f16, .f32};
    .shape      = {.m16n8k16, .m16n8k32};
    .kind       = {.kind::f8f6f4};

    mma.sync.aligned.m16n8k64.row.col.kind.block_scale{.scale_vec_size}.f32.e2m1.e2m1.f32.stype d, a, b, c, scale-a-data, {byte-id-a, thread-id-a}, scale-b-data, {byte-id-b, thread-id-b};  as MmaMxf4

    .kind           = {.kind::mxf4};
    .scale_vec_size = {.scale_vec::2X};
    .stype          = {.ue8m0};

    mma.sync.aligned.m16n8k64.row.col.kind.block_scale.scale_vec_size.f32.e2m1.e2m1.f32.stype d, a, b, c, scale-a-data, {byte-id-a, thread-id-a}, scale-b-data, {byte-id-b, thread-id-b};  as MmaMxf4nvf4

    .kind           = {.kind::mxf4nvf4};
    .scale_vec_size = {.scale_vec::2X, .scale_vec::4X};
    .stype          = {.ue8m0, .ue4m3};

    mma.sync.aligned.m16n8k32.row.col.kind.block_scale{.scale_vec_size}.f32.f8f6f4type.f8f6f4type.f32.stype d, a, b, c, scale-a-data, {byte-id-a, thread-id-a}, scale-b-data, {byte-id-b, thread-id-b};  as MmaMxf8f6f4

    .kind           = {.kind::mxf8f6f4};
    .scale_vec_size = {.scale_vec::1X};
    .f8f6f4type     = {.e4m3, .e5m2, .e3m2, .e2m3, .e2m1};
    .stype          = {.ue8m0};

    mma.sync.aligned.shape.row.col.f64.f64.f64.f64 d, a, b, c;  as MmaF64

    .shape   = {.m8n8k4, .m16n8k4, .m16n8k8, .m16n8k16};

    mma.sync.aligned.shape.row.col{.satfinite}.s32.atype.btype.s32 d, a, b, c;  as MmaInt8

    .shape   = {.m8n8k16, .m16n8k16, .m16n8k32}
    .atype   = {.u8, .s8};
    .btype   = {.u8, .s8};

    mma.sync.aligned.shape.row.col{.satfinite}.s32.atype.btype.s32 d, a, b, c;  as MmaInt4

    .shape   = {.m8n8k32, .m16n8k32, .m16n8k64}
    .atype   = {.u4, .s4};
    .btype   = {.u4, .s4};

    mma.sync.aligned.shape.row.col.s32.b1.b1.s32.bitOp.popc d, a, b, c;  as MmaB1

    .bitOp = {.xor, .and}
    .shape = {.m8n8k128, .m16n8k128, .m16n8k256}

    // Beyond the manual: two more shapes, and the rounding of `.f64`.
    mma.sync.aligned.m8n8k4.alayout.blayout.f32.atype.btype.f32 d, a, b, c;  as MmaBf16OrTf32M8n8k4
    mma.sync.aligned.m16n8k16.row.col.kind::f8f6f4.dtype.f8type.f8type.ctype d, a, b, c;  as MmaF8f6f4M16n8k16

    .atype = .btype = {.bf16, .tf32};
    .rnd   = {.rn, .rz, .rm, .rp};

    /// Multiplies two matrices and adds a third, all held in the registers of a warp.
    where {
        // Each of these stands twice in its form: for A, and then for B.
        rename .f8type, .f8f6f4type as .atype;
        rename .f8type, .f8f6f4type as .btype;
        rename byte-id-a-thread-id-a as selector-a;
        rename byte-id-b-thread-id-b as selector-b;

        since ptx 6.4, sm_70;
        since ptx 6.5, sm_75 if !.m8n8k4;
        since ptx 7.0 if .b1;
        since ptx 7.0, sm_80 if .bf16 | .tf32 | .f64 | (shape.m = 16 & !MmaF16M16n8k8);
        since ptx 7.1, sm_80 if .and;
        since ptx 7.8, sm_90 if .f64 & !.m8n8k4;
        since ptx 8.4, sm_89 if .e4m3 | .e5m2;
        since ptx 8.6, sm_100f | sm_110f | sm_120f if MmaF8f6f4 | MmaF8f6f4M16n8k16;
        since ptx 8.7 if .kind::mxf4nvf4;
        since ptx 8.7 if (.e4m3 | .e5m2) & (.m16n8k16 | .f16);
        since ptx 8.7, sm_120f if .e3m2 | .e2m3 | .e2m1 | .block_scale;
        since ptx 9.1 if .scale_vec::4X & .ue8m0;

        require .dtype = .ctype if !.m8n8k4;
        forbid .dtype = .f16 & .ctype = .f32;
        forbid .bf16 & .tf32;
        forbid .ue4m3 & .scale_vec::2X;
        check scale_selectors if .block_scale;

        // The 32 threads of a warp hold 1024 bits in each register of a fragment.
        a: shape.m * shape.k * bits(type[1]) / 1024 of matrix_register;
        b: shape.k * shape.n * bits(type[1]) / 1024 of matrix_register;
        // These kinds pad each element to a byte.
        if .kind::f8f6f4 | .kind::mxf8f6f4 {
            a: shape.m * shape.k * 8 / 1024 of matrix_register;
            b: shape.k * shape.n * 8 / 1024 of matrix_register;
        }
        d, c: shape.m * shape.n / 32 of type[0];
        d, c: 2 of .f16x2 if .dtype = .f16;
        // Here each group of 8 threads has a product of its own.
        if .m8n8k4 & !.f64 {
            a, b: bits(type[1]) / 8 of .b32 not integer;
            d, c: 8 of .f32;
            d: 4 of .f16x2 if .dtype = .f16;
            c: 4 of .f16x2 if .ctype = .f16;
        }
        a, b: not .u32 not .s32 not .f32 not .pred not float
            if type[1] in { .f16, .bf16, .tf32 } | .block_scale;
        a, b: not .f16x2 if .bf16 | .tf32 | .block_scale;
        a, b: only braces;
        d: or sink;
        d, c: not .f16x2 if .s32;
        d, c: not punned;
        if .f64 {
            a: shape.m * shape.k / 32 of .f64 or integer only braces;
            b: shape.k * shape.n / 32 of .f64 or integer only braces;
            c: shape.m * shape.n / 32 of .f64 or integer;
            d: or .u64 or .s64 if .m8n8k4;
        }
        scale-a-data, scale-b-data: unknown of matrix_register;
        selector-a, selector-b: 2 of .u16;

        pure;
        run crate::isa::common::mma::multiply;

        // Beyond the manual: the kinds of block scaling without it.
        tolerate .kind = { .kind::mxf8f6f4, .kind::mxf4, .kind::mxf4nvf4 } if MmaF8f6f4;
        require .kind::f8f6f4 "this kind needs `.block_scale`"
            if !.block_scale & (.e3m2 | .e2m3 | .e2m1);
        // Beyond the manual: rounding.
        also {.rnd} if MmaF64;
        // `ptxas` overlooks this.
        tolerate MmaBf16OrTf32M8n8k4;
    }
}

/// Checks the constants in each `{byte-id, thread-id}`, which pick the scale factors.
pub(super) fn scale_selectors(view: InstructionView<'_>) -> Result<(), Violation> {
    let bytes: &[i64] = match view.modifier(".scale_vec_size") {
        Some(".scale_vec::4X") => &[0],
        _ if view.has_modifier(".kind::mxf8f6f4") => &[0, 1, 2, 3],
        _ => &[0, 2],
    };
    for (name, threads) in [("selector-a", &[0, 1][..]), ("selector-b", &[0, 1, 2, 3])] {
        let Some(GeneralOperand::Vector(elements)) =
            view.operand(name).and_then(|operand| operand.as_general())
        else {
            continue;
        };
        for (element, (what, allowed)) in
            elements.iter().zip([("byte", bytes), ("thread", threads)])
        {
            if let GeneralOperand::Constant(constant) = element
                && let Some(id) = constant.as_i64().filter(|id| !allowed.contains(id))
            {
                let message = format!("the {what} id must be one of {allowed:?} here, not {id}");
                return Err(Violation::new(name, message));
            }
        }
    }
    Ok(())
}
