//! Any bytes as a C++ or Rust source file.

#![no_main]

#[allow(dead_code)]
#[path = "../../support/laws.rs"]
mod laws;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    laws::hold_for_source(file);
});
