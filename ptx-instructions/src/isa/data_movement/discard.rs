//! `discard`, from section 9.7.10.20 of the manual.

crate::ptx_instruction! {
    discard{.global}.level  [a], size;

    .level = { .L2 };

    where {
        family DiscardForm;
    }
}
