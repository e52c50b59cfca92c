//! `tcgen05.mma.ws`, from section 9.7.18.10.10.3 of the manual.

crate::ptx_instruction! {
    tcgen05.mma.ws.cta_group::1.kind{.collector_usage}    [d-tmem],  a-desc,  b-desc,  idesc,
                                                          enable-input-d {, zero-column-mask-desc };  as Tcgen05MmaWs

    tcgen05.mma.ws.cta_group::1.kind{.collector_usage}    [d-tmem], [a-tmem], b-desc, idesc,
                                                          enable-input-d {, zero-column-mask-desc };  as Tcgen05MmaWsTmem

    .kind = { .kind::f16, .kind::tf32, .kind::f8f6f4 }

    ----------------------------------------------------------------------------------

    tcgen05.mma.ws.cta_group::1.kind{.collector_usage} [d-tmem],  a-desc,  b-desc, idesc,
                                                       enable-input-d {, zero-column-mask-desc};  as Tcgen05MmaWs

    tcgen05.mma.ws.cta_group::1.kind{.collector_usage} [d-tmem], [a-tmem], b-desc, idesc,
                                                       enable-input-d {, zero-column-mask-desc};  as Tcgen05MmaWsTmem

    .collector_usage = { .collector::buffer::op }
    .kind = { .kind::i8, .kind::ti16 }
    ::buffer = { ::b0, ::b1, ::b2, ::b3 }
    ::op   = { ::fill, ::use, ::lastuse, ::discard}

    /// Starts a weight-stationary matrix product that accumulates in tensor memory.
    where {
        also .kind = { .kind::i8, .kind::ti16 };
        opcode tcgen05.mma.ws;
        like tcgen05_mma;
        uniform .cta_group::1;
        zero-column-mask-desc: .u64 not function;
        run crate::isa::common::tensor::product::multiply;
    }
}
