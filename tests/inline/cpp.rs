//! `asm` statements in C++.

use ptx_instructions::Version;
use ptx_instructions::source::inline::{Coverage, SkipReason, SourceLanguage};

use crate::{check, findings};

fn device(body: &str) -> String {
    format!("__device__ void f(int a, int b, long long p, float x) {{\n{body}\n}}")
}

#[track_caller]
fn assert_findings(source: &str, target: Option<&str>, expected: &[&str]) {
    assert_eq!(findings(source, &check(source, SourceLanguage::Cpp, target)), expected, "{source}");
}

#[test]
fn a_diagnostic_points_at_the_word_inside_the_string() {
    for body in [
        r#"asm("ld.globl.u32 %0, [%1];" : "=r"(a) : "l"(p));"#,
        r#"__asm__ volatile("\t\x6c" /* "; */ "d.globl" ".u32 %0, [%1];" : "=r"(a) : "l"(p));"#,
        "asm(R\"x(\n ld.globl.u32 %0, [%1];)x\" \\\n : \"=r\"(a) : \"l\"(p));",
    ] {
        assert_findings(&device(body), None, &["error unknown-modifier .globl"]);
    }
}

#[test]
fn the_operand_lists_are_checked() {
    for (body, finding) in [
        (r#"asm("mov.b32 %0, %2;" : "=r"(a) : "r"(b));"#, "error invalid-placeholder %2"),
        (r#"asm("mov.b32 %0, %1;" : "=r"(a) : "l"(p));"#, "error operand-type %1"),
        (r#"asm("mov.b32 %0, %1;" :: "r"(a), "r"(b));"#, "warning input-written %0"),
        (r#"asm("add.s32 %0, %0, %1;" : "=r"(a) : "r"(b));"#, "warning output-read %0"),
        (r#"asm("mov.b32 %0, 0;" : "r"(a));"#, "error invalid-constraint \"r\""),
    ] {
        assert_findings(&device(body), None, &[finding]);
    }
    let sound = r#"asm("mov.b32 %0, %1; add.s32 %0, %0, %2;" : "=r"(a) : "r"(b), "n"(N));"#;
    assert_findings(&device(sound), None, &[]);
}

#[test]
fn adjacent_strings_make_one_clobber() {
    assert_findings(&device(r#"asm("membar.gl;" ::: "memor" "y", CLOBBERS);"#), None, &[]);
    let wrong = device(r#"asm("membar.gl;" ::: "memory", "c" "c");"#);
    assert_findings(&wrong, None, &[r#"error invalid-constraint "c" "c""#]);
}

#[test]
fn an_address_from_a_macro_leaves_its_instruction_checked() {
    let load = |head| device(&format!(r#"asm("{head} %0, [%1+4];" : "=r"(a) : POINTER(p));"#));
    assert_findings(&load("ld.global.u32"), Some("sm_90"), &[]);
    assert_findings(&load("ld.global.u64"), None, &["error operand-type %0"]);
}

#[test]
fn a_function_whose_attribute_is_hidden_keeps_its_scopes() {
    let source = r#"#define inline __device__ inline
        inline void f(int a) {
            asm("{"); asm(".reg .pred q; setp.eq.s32 q, %0, 0; @q bra OUT;" :: "r"(a));
            asm("call _optix_terminate_ray, ();"); asm("OUT:"); asm("}");
        }"#;
    let report = check(source, SourceLanguage::Cpp, None);
    assert_eq!(findings(source, &report), [""; 0]);
    assert_eq!(
        Vec::from_iter(report.statements.iter().map(|it| it.coverage)),
        [Coverage::Whole; 5]
    );
}

#[test]
fn floats_are_untyped_from_sm_100_on() {
    let source = device(r#"asm("add.s32 %0, %1, 1;" : "=r"(a) : "f"(x));"#);
    assert_findings(&source, Some("sm_90"), &["error operand-type %1"]);
    assert_findings(&source, Some("sm_100"), &[]);
    assert_findings(&source, None, &[]);
}

#[test]
fn scopes_and_labels_span_statements() {
    let open = r#"asm("{ .reg .pred q;"); asm("setp.eq.s32 q, %0, 0; @q bra OUT;" :: "r"(a));"#;
    assert_findings(&device(&format!(r#"{open} asm("OUT: }}");"#)), None, &[]);
    let late = device(&format!(r#"{open} asm("OUT: }}"); asm("@q trap;");"#));
    assert_findings(&late, None, &["error undeclared-name q"]);
    assert_findings(&device(&format!(r#"{open} asm("OUT:");"#)), None, &["error syntax {"]);
}

#[test]
fn code_for_another_gpu_is_not_held_to_the_target() {
    let statement = r#"asm volatile("cp.async.wait_all;");"#;
    assert_findings(&device(statement), Some("sm_75"), &["error needs-target cp.async.wait_all"]);
    for source in [
        device(&format!("#if __CUDA_ARCH__ >= 800\n{statement}\n#endif")),
        device(&format!("NV_IF_TARGET(NV_PROVIDES_SM_80, ({statement}))")),
        format!("template <int N> {}", device(statement)),
    ] {
        assert_findings(&source, Some("sm_75"), &[]);
        let needs =
            check(&source, SourceLanguage::Cpp, None).statements.remove(0).requirements.unwrap();
        assert_eq!(
            (needs.version(), needs.targets().next()),
            (Version::new(7, 0), "sm_80".parse().ok())
        );
    }
}

#[test]
fn what_cannot_be_known_is_counted_and_not_reported() {
    use Coverage::{Partial, Skipped};
    for (source, coverage) in [
        (
            r#"void f(int a) { asm("movl %1, %%eax" : "=a"(a) : "r"(a)); }"#.to_owned(),
            Skipped(SkipReason::NotPtx),
        ),
        (
            r#"INLINE void f(int a) { asm("rev16 %w0, %w0" : "+r"(a)); }"#.to_owned(),
            Skipped(SkipReason::NotPtx),
        ),
        (
            device(r#"asm("ld." SPACE ".u32 %0, [%1];" : "=r"(a) : "l"(p));"#),
            Skipped(SkipReason::Macro),
        ),
        (
            device(r#"asm("mov.b32 %0, 0; ld." SPACE " %0;" : "=r"(a));"#),
            Partial(SkipReason::Macro),
        ),
        (device("#if 0\nasm(\"nonsense;\");\n#endif"), Skipped(SkipReason::Disabled)),
    ] {
        let report = check(&source, SourceLanguage::Cpp, None);
        assert_eq!(
            (report.statements[0].coverage, report.diagnostics.len()),
            (coverage, 0),
            "{source}"
        );
    }
}

#[test]
fn each_branch_of_a_split_statement_is_checked() {
    let body = "asm(\n#if A\n\"ld.global.u32\"\n#else\n\"ld.sharde.u32\"\n#endif\n\" %0, [%1];\" : \"=r\"(a) : \"l\"(p));";
    assert_findings(&device(body), None, &["error unknown-modifier .sharde"]);
}
