//! What diagnostics say, where they point, and how they are rendered.

mod levels;
mod lint_examples;
mod recovery;
mod rendering;
mod snapshots;
mod source_lines;
mod suggestions;

use ptx_instructions::{Diagnostic, Module};

const HEADER: &str = ".version 8.0\n.target sm_80\n";

fn diagnose(text: impl AsRef<[u8]>) -> Vec<Diagnostic> {
    <Module>::parse_and_check(text).diagnostics
}
