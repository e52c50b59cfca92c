//! The inline assembly of C++ and Rust sources.

mod cpp;
mod rust;

use fastrand::Rng;
use ptx_instructions::Instruction;
use ptx_instructions::source::inline::{SourceLanguage, SourceOptions, SourceReport, check_source};
use ptx_workspace::laws::hold_for_source;

const CASES: &str = include_str!("../data/inline/cases.cu");

fn check(source: &str, language: SourceLanguage, target: Option<&str>) -> SourceReport {
    let target = target.into_iter().map(|name| name.parse().unwrap());
    check_source::<Instruction>(
        source,
        &target.fold(SourceOptions::new(language), SourceOptions::with_target),
    )
}

/// Returns each diagnostic as its severity, its code and the text that it points at.
fn findings(source: &str, report: &SourceReport) -> Vec<String> {
    let diagnostics = report.diagnostics.iter();
    diagnostics
        .map(|it| format!("{} {} {}", it.severity, it.code.as_str(), &source[it.span.range()]))
        .collect()
}

#[test]
fn errors_are_on_the_lines_that_cuda_refuses_however_the_file_is_saved() {
    for case in CASES.split("\n\n").skip(1) {
        let marked = case.lines().zip(1..).filter(|(line, _)| line.ends_with("// error"));
        let marked = Vec::from_iter(marked.map(|(_, number)| number));
        for source in
            [case.to_owned(), format!("\u{feff}{} // caf\u{e9}\0", case.replace('\n', "\r\n"))]
        {
            let report = check(&source, SourceLanguage::Cpp, Some("sm_90a"));
            let errors = report.diagnostics.iter().filter(|each| each.is_error());
            let mut lines =
                Vec::from_iter(errors.map(|error| error.span.line_and_column(&source).0));
            lines.dedup();
            assert_eq!(lines, marked, "{source}");
        }
    }
}

#[test]
fn a_file_with_cr_line_ends_is_not_passed_in_silence() {
    let source = CASES.replace('\n', "\r");
    assert_eq!(
        findings(&source, &check(&source, SourceLanguage::Cpp, None)),
        ["warning encoding \r"]
    );
}

#[test]
fn no_damaged_source_breaks_the_scanner() {
    let mut rng = Rng::with_seed(17);
    let pieces = [
        "\"",
        "\\\n",
        "%",
        "{",
        "}",
        "(",
        ")",
        ":",
        "\n#if A\n",
        "\n#endif\n",
        "R\"(",
        "/*",
        "asm!(",
        "\u{e9}",
        "'",
    ];
    for case in CASES.split("\n\n").flat_map(|case| [case; 12]) {
        let mut source = case.as_bytes().to_vec();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..=source.len());
            let end = source.len().min(at + rng.usize(..3));
            source.splice(at..end, rng.choice(pieces).unwrap().bytes());
        }
        hold_for_source(&source);
    }
}
