//! `discard`, from section 9.7.10.20 of the manual.

crate::ptx_instruction! {
    discard{.global}.level  [a], size;

    .level = { .L2 };

    where {
        family DiscardForm;
        name Discard;

        since ptx 7.4, sm_80;

        a: not element;
        size: .u32 not register in { 128 };
        // It leaves the bytes undefined.
        store a bytes size;
        align a to 128;
    }
}
