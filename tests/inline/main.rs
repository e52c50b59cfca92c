//! The inline assembly of C++ and Rust sources.

mod conditions;
mod cpp;
mod lints;
mod macros;
mod rust;

use fastrand::Rng;
use ptx_instructions::Instruction;
use ptx_instructions::source::inline::{
    SourceLanguage, SourceOptions, SourceReport, check_source, source_text,
};
use ptx_workspace::laws::hold_for_source;

const CASES: &str = include_str!("../data/inline/cases.cu");

fn check(source: impl AsRef<[u8]>, language: SourceLanguage, target: Option<&str>) -> SourceReport {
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

fn device(body: &str) -> String {
    format!("__device__ void f(int a, int b, long long p, float x) {{\n{body}\n}}")
}

#[track_caller]
fn assert_findings(source: &str, target: Option<&str>, expected: &[&str]) {
    assert_eq!(findings(source, &check(source, SourceLanguage::Cpp, target)), expected, "{source}");
}

#[test]
fn errors_are_on_the_lines_that_cuda_refuses_however_the_file_is_saved() {
    for case in CASES.split("\n\n").skip(1) {
        let marked = case.lines().zip(1..).filter(|(line, _)| line.ends_with("// error"));
        let marked = Vec::from_iter(marked.map(|(_, number)| number));
        let utf16 = format!("\u{feff}{case}");
        for file in [
            case.into(),
            format!("\u{feff}{} // caf\u{e9}\0", case.replace('\n', "\r\n")).into_bytes(),
            case.replace('\n', "\r").into_bytes(),
            utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            utf16.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ] {
            let (report, source) =
                (check(&file, SourceLanguage::Cpp, Some("sm_90a")), source_text(&file));
            let errors = report.diagnostics.iter().filter(|each| each.is_error());
            let mut lines =
                Vec::from_iter(errors.map(|error| error.span.line_and_column(&source).0));
            lines.dedup();
            assert_eq!(lines, marked, "{case}");
        }
    }
}

#[test]
fn a_file_that_cannot_be_read_to_its_end_is_an_error() {
    let statement = device(r#"asm("trap;");"#);
    for (source, expected) in [
        (format!("/* a\n{statement}"), "error syntax /"),
        (format!("#if 0\n/* a\n#endif\n{statement}"), "error syntax /"),
        (format!("#pragma once /* a\n{statement}"), "error syntax /"),
        (format!("auto s = R\"(a\n{statement}"), "error syntax R"),
        (device("asm(\"trap;\n);"), "error syntax \""),
        (format!("#if 0\n{statement}"), "error syntax if"),
        (statement.replace("", "\0"), "error encoding \0"),
    ] {
        let report = check(&source, SourceLanguage::Cpp, None);
        assert_eq!(findings(&source, &report), [expected], "{source}");
        assert!(!report.is_complete);
    }
    assert!(!check("/* /* */ asm!(\"\")", SourceLanguage::Rust, None).is_complete);
    assert_findings(&format!("#if 0\n5\" disk\n#endif\n#error 5\" disk\n{statement}"), None, &[]);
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
        "\n#else\n",
        "\n#define asm_(a, ...) asm(#a __VA_OPT__(:) ",
        "##",
        "#",
        "asm_(",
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
