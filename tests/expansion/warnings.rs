//! Which blocks draw a warning. `tests/ui/warnings` has the text and the place of each kind.

use std::fs;
use std::path::Path;

use ptx_grammar::block::problem::Lint;
use ptx_grammar::block::read;
use ptx_workspace::data;

use crate::{builtin_blocks, read_block};

/// Returns whether the macro warns of `block` or refuses it.
fn is_reported(block: &str) -> bool {
    !read(block).is_ok_and(|reading| reading.warnings.is_empty())
}

fn blocks(file: &str) -> Vec<String> {
    let rows = fs::read_to_string(data("grammar").join(file)).unwrap();
    rows.lines().map(|row| row.split_once('\t').unwrap().1.to_owned()).collect()
}

#[test]
fn every_mistake_is_reported_and_no_sound_block() {
    for (file, expected) in [("mistakes.tsv", true), ("sound.tsv", false)] {
        let blocks = blocks(file);
        assert!(blocks.len() > 10);
        for block in blocks {
            assert_eq!(is_reported(&block), expected, "{block}");
        }
    }
}

#[test]
fn each_kind_has_a_ui_test_a_row_in_the_manual_and_a_name_that_allows_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let manual = fs::read_to_string(root.join("docs/notation.md")).unwrap();
    for kind in Lint::ALL.iter().map(|lint| lint.name()) {
        assert!(manual.contains(&format!("`{kind}`")), "{kind}");
        let path = root.join("tests/ui/warnings").join(kind);
        let messages = fs::read_to_string(path.with_extension("stderr")).unwrap();
        assert!(messages.contains(&format!("allow {kind};")), "{kind}");

        let source = fs::read_to_string(path.with_extension("rs")).unwrap();
        let block = source.split_once("! {").unwrap().1.split_once("\n}").unwrap().0;
        let with = |entry: &str| match block.split_once("where {") {
            Some((forms, entries)) => format!("{forms} where {{ {entry} {entries}"),
            None => format!("{};\nwhere {{ {entry} }}", block.trim_end_matches(';')),
        };
        assert!(read(block).is_ok(), "{kind} is an error");
        assert!(!is_reported(&with(&format!("allow {kind};"))), "{kind}");
        assert!(read(&with("deny warnings;")).is_err(), "{kind}");
    }
}

#[test]
fn no_builtin_family_has_a_warning() {
    for (family, block) in builtin_blocks() {
        assert_eq!(read_block(&family, &block).unwrap().warnings, [], "{family}");
    }
}
