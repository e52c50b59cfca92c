//! The rows of `tests/data/conformance`: single instructions with the verdict of `ptxas`.

use std::fs;

use crate::data;
use crate::setting::{Prelude, Setting};

/// One instruction with its verdict.
pub struct Row {
    /// The module around it.
    pub setting: Setting,
    /// Its text.
    pub instruction: String,
    /// What `ptxas` said, if it refused.
    pub refusal: Option<String>,
}

/// The rows of `accept.tsv`, `reject.tsv` or `gates.tsv`.
pub fn rows(file: &str) -> Vec<Row> {
    let text = fs::read_to_string(data("conformance").join(file)).expect("the file is there");
    let row = |line: &str| {
        let (setting, instruction, refusal) = match line.split('\t').collect::<Vec<_>>()[..] {
            [target, instruction] => (Setting::latest(target), instruction, None),
            [target, instruction, _, message] => {
                (Setting::latest(target), instruction, Some(message))
            }
            [version, target, instruction, verdict, prelude] => {
                let prelude = if prelude == "prelude.ptx" { Prelude::Full } else { Prelude::Old };
                let setting = Setting {
                    version: version.parse().expect("a version"),
                    target: target.to_owned(),
                    prelude,
                };
                (setting, instruction, (verdict == "reject").then_some("past a gate"))
            }
            _ => panic!("{file} has a malformed row: {line}"),
        };
        Row { setting, instruction: instruction.to_owned(), refusal: refusal.map(str::to_owned) }
    };
    text.lines().map(row).collect()
}
