//! `tcgen05.mma.ws.sp`, from section 9.7.18.10.10.4 of the manual.

#[cfg(feature = "run")]
use crate::isa::common::tensor::product::multiply;

crate::ptx_instruction! {
    tcgen05.mma.ws.sp.cta_group::1.kind{.collector_usage} [d-tmem],  a-desc,  b-desc,
                                                          [sp-meta-tmem] ,  idesc,
                                                          enable-input-d {, zero-column-mask-desc};  as Tcgen05MmaWsSp

    tcgen05.mma.ws.sp.cta_group::1.kind{.collector_usage} [d-tmem], [a-tmem], b-desc,
                                                          [sp-meta-tmem] , idesc,
                                                          enable-input-d {, zero-column-mask-desc};  as Tcgen05MmaWsSpTmem

    .kind = { .kind::f16, .kind::tf32, .kind::f8f6f4 }

    ----------------------------------------------------------------------------------

    tcgen05.mma.ws.sp.cta_group::1.kind{.collector_usage} [d-tmem], a-desc, b-desc,
                                                          [sp-meta-tmem] , idesc,
                                                          enable-input-d {, zero-column-mask-desc};  as Tcgen05MmaWsSp

    tcgen05.mma.ws.sp.cta_group::1.kind{.collector_usage} [d-tmem], [a-tmem], b-desc,
                                                          [sp-meta-tmem] , idesc,
                                                          enable-input-d {, zero-column-mask-desc};  as Tcgen05MmaWsSpTmem

    .collector_usage = { .collector::buffer::op }
    .kind = { .kind::i8, .kind::ti16 }
    ::buffer = { ::b0, ::b1, ::b2, ::b3 }
    ::op   = { ::fill, ::use, ::lastuse, ::discard }

    /// Starts a weight-stationary product with a sparse matrix that accumulates in tensor memory.
    where {
        also .kind = { .kind::i8, .kind::ti16 };
        opcode tcgen05.mma.ws;

        since ptx 8.6, sm_100f | sm_110f;
        since ptx 8.6, sm_100a | sm_110a if .kind::i8;
        since ptx 9.4, sm_107f if .kind::ti16;

        uniform .cta_group::1;

        d-tmem, a-tmem, sp-meta-tmem:
            .b32 not .u32 not .s32 not .f32 not .f16x2 not variable not special;
        a-desc, b-desc, zero-column-mask-desc: .u64 not function;
        idesc: .u32 not .f16x2 not offset not function;
        enable-input-d: .pred;
        modify d-tmem in tensor bytes unknown;
        load a-tmem, sp-meta-tmem in tensor bytes unknown;
        load a-desc, b-desc in .shared bytes unknown;
        implies .async;
        join tcgen05;
        align a-desc, b-desc to 16;
        store d-tmem in tensor bytes unknown if enable-input-d = 0;
        async_proxy;
        run multiply;
    }
}
