//! `mov`, from section 9.7.10.4 of the manual.

crate::ptx_instruction! {
    mov.type  d, a;  as MovPack

    .type = { .b16, .b32, .b64, .b128 };

    /// Packs a vector into one register, or unpacks one.
    where {
        match d is vector | a is vector | .b128;

        since ptx 8.3, sm_70 if .b128;

        forbid (d is vector | length(d) > 1) & (a is vector | length(a) > 1)
            "`mov` packs or unpacks one vector; to copy one, add `.v2` or `.v4`";

        d: .type or packed;
        a: .type or packed or special or variable;

        pure;
        run crate::run::define::copy_bits;
    }
}
