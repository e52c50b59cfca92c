//! Any bytes as the JSON of a module.

#![no_main]

#[allow(dead_code)]
#[path = "../../support/laws.rs"]
mod laws;

libfuzzer_sys::fuzz_target!(|json: &[u8]| {
    laws::hold_for_json(json);
});
