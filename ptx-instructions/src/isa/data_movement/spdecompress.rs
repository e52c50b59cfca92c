//! `spdecompress`, from section 9.7.10.31 of the manual.

crate::ptx_instruction! {
    spdecompress.elemsize.idxsize.spfactor.num data, mdata, cdata;

    .elemsize  = { .b8, .b16 }
    .idxsize   = { .b2, .b4 }
    .spfactor  = { .sp::1:2, .sp::1:4, .sp::1:8, .sp::1:16,
                   .sp::2:4, .sp::2:8, .sp::2:16,
                   .sp::4:8, .sp::4:16 }
    .num       = { .x1, .x2, .x4, .x8, .x16, .x32, .x64 }

    where {
        family SpdecompressForm;
    }
}
