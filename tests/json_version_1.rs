//! Format version 1 of the JSON is frozen. Never edit the sample: add another file for a new node.

use ptx_instructions::{Module, parse_ptx};
use serde_json::Value;

const JSON: &str = include_str!("data/json/version_1.json");
const PTX: &str = include_str!("data/json/version_1.ptx");

#[test]
fn the_sample_reads_as_its_ptx() {
    let module: Module = Module::from_json(JSON).unwrap();
    assert_eq!(module, parse_ptx(PTX).unwrap());
}

#[test]
fn its_ptx_is_written_as_the_sample() {
    let written: Value = serde_json::from_str(&parse_ptx(PTX).unwrap().to_json()).unwrap();
    assert_eq!(written, serde_json::from_str::<Value>(JSON).unwrap());
}
