//! The `asm!` macro.

use ptx_instructions::source::inline::{Coverage, SkipReason, SourceLanguage};

use crate::{check, findings};

#[test]
fn placeholders_and_register_classes_are_checked() {
    for (arguments, expected) in [
        (r#""add.u32 {}, {}, {n};", out(reg32) d, in(reg32) a, n = const N"#, None),
        (
            r##""{{ .reg .b32 t;", r#"mov.u32 t, %clock;"#, "mov.b32 {0}, t; }}", out(reg32) d"##,
            None,
        ),
        (
            r#""mov.b32 {d}, {a};", d = out(reg32) d, a = in(reg64) a"#,
            Some("error operand-type {a}"),
        ),
        (r#""mov.b32 {}, {1};", out(reg32) d"#, Some("error invalid-placeholder {1}")),
        (r#""mov.b32 {}, 1;", in(reg32) a"#, Some("warning input-written {}")),
        (
            r#"concat!("ld.globl", ".u32 {}, [{}];"), out(reg32) d, in(reg64) p"#,
            Some("error unknown-modifier .globl"),
        ),
    ] {
        let source = format!(
            "fn f<'a>(c: char) {{ let q = '\"'; unsafe {{ core::arch::asm!({arguments}); }} }}"
        );
        let report = check(&source, SourceLanguage::Rust, None);
        assert_eq!(findings(&source, &report), Vec::from_iter(expected), "{source}");
        assert_eq!(report.statements.len(), 1);
    }
}

#[test]
fn assembly_for_the_host_is_skipped() {
    let report = check(r#"fn f() { asm!("mov {}, 5", out(reg) x); }"#, SourceLanguage::Rust, None);
    assert_eq!(report.statements[0].coverage, Coverage::Skipped(SkipReason::NotPtx));
    assert_eq!(report.diagnostics, []);
}
