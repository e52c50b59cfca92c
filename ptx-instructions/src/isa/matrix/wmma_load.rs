//! `wmma.load`, from section 9.7.16.4.3 of the manual.

crate::ptx_instruction! {
    wmma.load.a.sync.aligned.layout.shape{.ss}.atype r, [p] {, stride};  as WmmaLoadA
    wmma.load.b.sync.aligned.layout.shape{.ss}.btype r, [p] {, stride};  as WmmaLoadB
    wmma.load.c.sync.aligned.layout.shape{.ss}.ctype r, [p] {, stride};  as WmmaLoadC

    .layout = {.row, .col};
    .shape  = {.m16n16k16, .m8n32k16, .m32n8k16};
    .ss     = {.global, .shared{::cta}};
    .atype  = {.f16, .s8, .u8};
    .btype  = {.f16, .s8, .u8};
    .ctype  = {.f16, .f32, .s32};

    wmma.load.a.sync.aligned.layout.shape{.ss}.atype r, [p] {, stride};  as WmmaLoadABf16
    wmma.load.b.sync.aligned.layout.shape{.ss}.btype r, [p] {, stride};  as WmmaLoadBBf16
    wmma.load.c.sync.aligned.layout.shape{.ss}.ctype r, [p] {, stride}
    .layout = {.row, .col};
    .shape  = {.m16n16k16, .m8n32k16, .m32n8k16};
    .ss     = {.global, .shared{::cta}};
    .atype  = {.bf16 };
    .btype  = {.bf16 };
    .ctype  = {.f32 };

    wmma.load.a.sync.aligned.layout.shape{.ss}.atype r, [p] {, stride};  as WmmaLoadATf32
    wmma.load.b.sync.aligned.layout.shape{.ss}.btype r, [p] {, stride};  as WmmaLoadBTf32
    wmma.load.c.sync.aligned.layout.shape{.ss}.ctype r, [p] {, stride};  as WmmaLoadCTf32
    .layout = {.row, .col};
    .shape  = {.m16n16k8 };
    .ss     = {.global, .shared{::cta}};
    .atype  = {.tf32 };
    .btype  = {.tf32 };
    .ctype  = {.f32 };

    wmma.load.a.sync.aligned.layout.shape{.ss}.atype r, [p] {, stride};  as WmmaLoadAF64
    wmma.load.b.sync.aligned.layout.shape{.ss}.btype r, [p] {, stride};  as WmmaLoadBF64
    wmma.load.c.sync.aligned.layout.shape{.ss}.ctype r, [p] {, stride};  as WmmaLoadCF64
    .layout = {.row, .col};
    .shape  = {.m8n8k4 };
    .ss     = {.global, .shared{::cta}};
    .atype  = {.f64 };
    .btype  = {.f64 };
    .ctype  = {.f64 };

    wmma.load.a.sync.aligned.row.shape{.ss}.atype r, [p] {, stride};     as WmmaLoadAInt4
    wmma.load.b.sync.aligned.col.shape{.ss}.btype r, [p] {, stride};     as WmmaLoadBInt4
    wmma.load.c.sync.aligned.layout.shape{.ss}.ctype r, [p] {, stride};  as WmmaLoadCInt4
    .layout = {.row, .col};
    .shape  = {.m8n8k32};
    .ss     = {.global, .shared{::cta}};
    .atype  = {.s4, .u4};
    .btype  = {.s4, .u4};
    .ctype  = {.s32};

    wmma.load.a.sync.aligned.row.shape{.ss}.atype r, [p] {, stride};     as WmmaLoadAB1
    wmma.load.b.sync.aligned.col.shape{.ss}.btype r, [p] {, stride};     as WmmaLoadBB1
    wmma.load.c.sync.aligned.layout.shape{.ss}.ctype r, [p] {, stride};  as WmmaLoadCB1
    .layout = {.row, .col};
    .shape  = {.m8n8k128};
    .ss     = {.global, .shared{::cta}};
    .atype  = {.b1};
    .btype  = {.b1};
    .ctype  = {.s32};

    // Beyond the manual: the length of the fragment.
    .vec = { .v2, .v4, .v8 };

    /// Loads a matrix into the opaque fragments that `wmma.mma` takes.
    where {
        strict;
        merge all into WmmaLoadC for wmma.load.c.sync.aligned.layout.shape.ctype;
        rename .atype, .btype, .ctype as .type;
        opcode wmma.load.a, wmma.load.b, wmma.load.c;

        since ptx 6.0, sm_70;
        since ptx 6.1 if .m8n32k16 | .m32n8k16;
        since ptx 6.3 if .aligned;
        since ptx 6.3, sm_72 if .s8 | .u8 | .s32;
        since ptx 6.3, sm_75 if .m8n8k32 | .m8n8k128;
        since ptx 7.0, sm_80 if .bf16 | .m16n16k8 | .f64;
        since ptx 7.8 if .shared::cta;

        require length(r) = .vec "the vector size is not the length of the fragment" if .vec;
        forbid .v8 & (.f32 | .s32);
        require .aligned "`.aligned` is required from PTX 6.3 on" if ptx 6.3;

        // The 32 threads of a warp hold 1024 bits in each register of a fragment.
        write r;
        r: shape.m * shape.k * bits(.type) / 1024 of .b32 if .a;
        r: shape.k * shape.n * bits(.type) / 1024 of .b32 if .b;
        r: shape.m * shape.n / 32 of .type if .c;
        r: 8 of .f16x2 if .f16;
        r: 4 of .f16x2 if .f16 & .c;
        r: 1 of .f64 if .f64 & !.c;
        r: not .f32 not .f16x2 if .s8 | .u8 | .s32 | .bf16 | .tf32;
        r: not .u32 not .s32 if .bf16 | .tf32;
        r: or sink only braces not vector_register not punned;
        p: .u32 | .u64;
        stride: .u32 not function;

        // The whole warp accesses the matrix. A stride leaves gaps between its rows or columns.
        load p bytes shape.m * shape.k * bits(.type) / 8 if .a & !stride;
        load p bytes ((shape.m - 1) * stride + shape.k) * bits(.type) / 8 if .a & stride & .row;
        load p bytes ((shape.k - 1) * stride + shape.m) * bits(.type) / 8 if .a & stride & .col;
        load p bytes shape.k * shape.n * bits(.type) / 8 if .b & !stride;
        load p bytes ((shape.k - 1) * stride + shape.n) * bits(.type) / 8 if .b & stride & .row;
        load p bytes ((shape.n - 1) * stride + shape.k) * bits(.type) / 8 if .b & stride & .col;
        load p bytes shape.m * shape.n * bits(.type) / 8 if .c & !stride;
        load p bytes ((shape.m - 1) * stride + shape.n) * bits(.type) / 8 if .c & stride & .row;
        load p bytes ((shape.n - 1) * stride + shape.m) * bits(.type) / 8 if .c & stride & .col;
        partial p if stride;
        align p to length(r) * 4;
        align p to length(r) * 8 if .f64;
        pure;
        implies .aligned;
        run crate::isa::common::wmma::load_fragment;

        // Beyond the manual: no `.aligned` in old modules, and `.f32` with the sub-byte shapes.
        tolerate {.vec};
        optional .aligned if .f16;
        tolerate .type = { .f32 } if WmmaLoadCInt4 | WmmaLoadCB1;
    }
}
