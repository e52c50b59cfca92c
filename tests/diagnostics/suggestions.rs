//! The law of advice: a fix, once applied, removes the error that offers it.

use std::fs;

use ptx_instructions::Diagnostic;
use ptx_workspace::conformance::rows;
use ptx_workspace::data;

use crate::diagnose;

/// Every invalid input of the test data.
fn invalid_texts() -> impl Iterator<Item = Vec<u8>> {
    let rows = ["reject.tsv", "gates.tsv"].into_iter().flat_map(rows);
    let rows = rows.filter(|row| row.refusal.is_some());
    let folders = ["cases/reject", "messages"].map(|name| fs::read_dir(data(name)).unwrap());
    let files = folders.into_iter().flatten().map(|file| fs::read(file.unwrap().path()).unwrap());
    rows.map(|row| row.setting.module(&row.instruction).into_bytes()).chain(files)
}

#[test]
fn each_fix_removes_its_error_and_each_suggested_word_has_a_fix() {
    let (mut fixes, mut faults) = (0, Vec::new());
    for text in invalid_texts() {
        let found = diagnose(&text);
        for error in found.iter().filter(|each| each.is_error()) {
            assert!(error.message.len() <= 300, "too long to read: {}", error.message);
            let help = error.help.as_deref().unwrap_or_default();
            if help.contains("did you mean") && error.fixes.is_empty() {
                faults.push(format!("no fix for: {}; {help}", error.message));
            }
            let count =
                |all: &[Diagnostic]| all.iter().filter(|it| it.message == error.message).count();
            // The first and the last stand for a long list of alternatives.
            for fix in error.fixes.first().into_iter().chain(error.fixes.iter().skip(1).last()) {
                fixes += 1;
                let after = diagnose(fix.apply(&text).unwrap());
                if count(&after) >= count(&found) {
                    faults.push(format!("{:?} leaves: {}", fix.replacements, error.message));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
    assert!(fixes > 1000, "{fixes}");
}
