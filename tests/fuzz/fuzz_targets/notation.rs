//! Any text as a block. Its tables are leaked on purpose, so run this with `-fork=1`,
//! and under a sanitizer with `-detect_leaks=0`.

#![no_main]

#[allow(dead_code, unused_imports)]
#[path = "../../../ptx-macros/src/code/mod.rs"]
mod code;
#[path = "../../expansion/laws.rs"]
mod laws;

libfuzzer_sys::fuzz_target!(|text: &str| {
    laws::hold_for_block(text);
});
