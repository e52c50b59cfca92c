//! `spcompress`, from section 9.7.10.30 of the manual.

crate::ptx_instruction! {
    spcompress.elemsize.idxsize.spfactor.num mdata, cdata, data, spdesc;

    .elemsize = { .b8, .b16 }
    .idxsize  = { .b2, .b4 }
    .spfactor = { .sp::2:4 }
    .num      = { .x1, .x2, .x4, .x8, .x16, .x32, .x64 }

    where {
        family SpcompressForm;
    }
}
