//! Any bytes as PTX text.

#![no_main]

#[allow(dead_code)]
#[path = "../../support/laws.rs"]
mod laws;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    laws::hold_for_text(text);
});
