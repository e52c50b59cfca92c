//! Any bytes as a library or a fat binary.

#![no_main]

#[allow(dead_code)]
#[path = "../../support/laws.rs"]
mod laws;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    laws::hold_for_binary(file);
});
