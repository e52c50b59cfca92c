//! `wmma.store`, from section 9.7.16.4.4 of the manual.

crate::ptx_instruction! {
    wmma.store.d.sync.aligned.layout.shape{.ss}.type [p], r {, stride};  as WmmaStoreD

    .layout = {.row, .col};
    .shape  = {.m16n16k16, .m8n32k16, .m32n8k16};
    .ss     = {.global, .shared{::cta}};
    .type   = {.f16, .f32, .s32};

    wmma.store.d.sync.aligned.layout.shape{.ss}.type [p], r {, stride};  as WmmaStoreDSubByte
    .layout = {.row, .col};
    .shape  = {.m8n8k32, .m8n8k128};
    .ss     = {.global, .shared{::cta}};
    .type   = {.s32};

    wmma.store.d.sync.aligned.layout.shape{.ss}.type [p], r {, stride};  as WmmaStoreDTf32
    .layout = {.row, .col};
    .shape  = {.m16n16k8};
    .ss     = {.global, .shared{::cta}};
    .type   = {.f32};

    wmma.store.d.sync.aligned.layout.shape{.ss}.type [p], r {, stride};  as WmmaStoreDF64
    .layout = {.row, .col};
    .shape  = {.m8n8k4 };
    .ss     = {.global, .shared{::cta}};
    .type   = {.f64};

    // Beyond the manual: the length of the fragment.
    .vec = { .v2, .v4 };

    /// Stores the opaque fragments of a result of `wmma.mma` as a matrix.
    where {
        strict;
        opcode wmma.store.d;

        since ptx 6.0, sm_70;
        since ptx 6.1 if .m8n32k16 | .m32n8k16;
        since ptx 6.3 if .aligned;
        since ptx 6.3, sm_72 if .s32;
        since ptx 6.3, sm_75 if .m8n8k32 | .m8n8k128;
        since ptx 7.0, sm_80 if .m16n16k8 | .f64;
        since ptx 7.8 if .shared::cta;

        require length(r) = .vec "the vector size is not the length of the fragment" if .vec;
        require .aligned "`.aligned` is required from PTX 6.3 on" if ptx 6.3;

        r: shape.m * shape.n / 32 of .type;
        r: 4 of .f16x2 if .f16;
        r: not .f16x2 if .s32;
        r: not vector_register not punned;
        p: .u32 | .u64;
        stride: .u32 not function;

        // The whole warp accesses the matrix. A stride leaves gaps between its rows or columns.
        store p bytes shape.m * shape.n * bits(.type) / 8 if !stride;
        store p bytes ((shape.m - 1) * stride + shape.n) * bits(.type) / 8 if stride & .row;
        store p bytes ((shape.n - 1) * stride + shape.m) * bits(.type) / 8 if stride & .col;
        partial p if stride;
        align p to length(r) * 4;
        align p to length(r) * 8 if .f64;
        implies .aligned;
        run crate::isa::common::wmma::store_fragment;

        // Beyond the manual: no `.aligned` in old modules, and `.f32` with the sub-byte shapes.
        tolerate {.vec};
        optional .aligned if WmmaStoreD;
        tolerate .type = { .f32 } if WmmaStoreDSubByte;
    }
}
