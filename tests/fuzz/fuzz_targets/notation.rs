//! Any Rust tokens as the input of `ptx_instruction!`.

#![no_main]

#[allow(dead_code)]
#[path = "../../../ptx-macros/src/compile/mod.rs"]
mod compile;
#[path = "../../expansion/laws.rs"]
mod laws;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(block) = text.parse() {
        laws::hold_for_block(&block);
    }
});
