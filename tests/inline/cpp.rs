//! `asm` statements in C++.

use ptx_instructions::Version;
use ptx_instructions::source::inline::{Coverage, SkipReason, SourceLanguage};

use crate::{assert_findings, check, device, findings};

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

#[test]
fn constraints_are_read_as_nvcc_reads_them() {
    let add = |output, input| {
        device(&format!(r#"asm("add.s32 %0, %1, 1;" : "{output}"(a) : "{input}"(b));"#))
    };
    for output in ["=r", "+r", "=&r", "+&r"] {
        assert_findings(&add(output, "r"), None, &[]);
    }
    for output in ["&=r", "=%r", "=*r", "=&&r", "=r&", "=rl", "=", "=m", "=n"] {
        assert_findings(
            &add(output, "r"),
            None,
            &[&format!(r#"error invalid-constraint "{output}""#)],
        );
    }
    for input in ["%r", "&r", "?r", "!r", " r", "r,r", "0", "g", ""] {
        assert_findings(
            &add("=r", input),
            None,
            &[&format!(r#"error invalid-constraint "{input}""#)],
        );
    }
}

#[test]
fn an_operand_must_have_the_type_of_its_constraint() {
    for (letter, right, wrong) in [
        (
            "n",
            "5u, 0x1e, 'a', (int)1.5, fixed, -1",
            "1.0f, 1e3, .5, -1.0f, (float)1, \"s\", b, local, i",
        ),
        ("r", "5u, 0x1e, -1, local", "1.0f, 5ll, 'a', x, p"),
        ("f", "1.0f, 1.f, x", "1.0, 1, b"),
        ("b", "flag", "b"),
    ] {
        let locals = "constexpr int fixed = 1; int local = 2; bool flag; for (int i = 0; ; )";
        let source = |value| device(&format!(r#"{locals} asm("// %0" :: "{letter}"({value}));"#));
        let error = format!(r#"error invalid-constraint "{letter}""#);
        right.split(", ").for_each(|value| assert_findings(&source(value), None, &[]));
        wrong.split(", ").for_each(|value| assert_findings(&source(value), None, &[&error]));
    }
}

#[test]
fn a_percent_sign_is_read_as_nvcc_reads_it() {
    let source = |text| device(&format!(r#"asm("{text}" : [d] "=r"(a) : "r"(b));"#));
    for (text, sequence) in [
        ("add.s32 %0, %1, 7 % 4;", "% "),
        ("add.s32 %0, %1, 7 %-4;", "%-"),
        ("{ .reg .pred p, q; setp.eq.u32 p%|q, %1, 1; selp.b32 %0, 1, 2, q; }", "%|"),
        ("mov.b32 %0, %1; // 100%", "%"),
        ("mov.b32 %0, %r1;", "%r1"),
        ("mov.b32 %[d], %1;", "%[d]"),
    ] {
        assert_findings(&source(text), None, &[&format!("error invalid-placeholder {sequence}")]);
    }
    for text in
        ["add.s32 %00, %1, 7 %% 4;", "mov.u32 %0, %tid.x; // 5% of %%", "L%=: mov.b32 %0, 1;"]
    {
        assert_findings(&source(text), None, &[]);
    }
    let bare = |text| device(&format!(r#"asm("{{ .reg .u32 t; {text} }}" ::: "memory");"#));
    assert_findings(&bare("mov.u32 t, %%clock;"), None, &["error invalid-placeholder %%"]);
    assert_findings(&bare("L%=: trap;"), None, &["error invalid-placeholder %="]);
    assert_findings(&bare("mov.u32 t, 7 % 4; /* %% */"), None, &[]);
}

#[test]
fn a_malformed_statement_is_an_error() {
    for arguments in [
        r#""membar.gl;" :: "r"(a),)"#,
        r#""membar.gl;" ::: "r"(a))"#,
        r#""membar.gl;" ::::)"#,
        r#""membar.gl;", "trap;")"#,
        r#"L"membar.gl;")"#,
        r#""membar.gl;" :: "r"(a)"#,
        r#""membar.gl;" :: "r"(g(a)"#,
    ] {
        let report =
            check(device(&format!(r#"asm({arguments}; asm("trap;");"#)), SourceLanguage::Cpp, None);
        let codes = Vec::from_iter(report.diagnostics.iter().map(|each| each.code.as_str()));
        assert_eq!((codes, report.statements.len()), (vec!["syntax"], 2), "{arguments}");
    }
}

#[test]
fn a_constant_inside_a_word_may_have_any_value_that_fits() {
    for (text, expected) in [
        ("tcgen05.dealloc.cta_group::%2.sync.aligned.b32 %0, 32;", None),
        (
            "tcgen05.dealloc.cta_group::%2.sync.aligned.b33 %0, 32;",
            Some("error unknown-modifier .b33"),
        ),
        ("ld.global.L2::%2B.v%3.u32 {%0, %0, %0, %0}, [%1];", None),
        ("ld.global.L2::%2B.v%3.u33 {%0, %0}, [%1];", Some("error unknown-modifier .u33")),
        ("ld.global.w%2.u32 {%0, %0}, [%1];", Some("error unknown-modifier .w%2")),
        ("mov.u32 %0, %%envreg%2;", None),
    ] {
        let source = device(&format!(r#"asm("{text}" : "+r"(a) : "l"(p), "n"(M), "n"(N));"#));
        let report = check(&source, SourceLanguage::Cpp, Some("sm_100a"));
        assert_eq!(findings(&source, &report), Vec::from_iter(expected), "{text}");
        assert_eq!(report.statements[0].coverage, Coverage::Whole);
    }
}

#[test]
fn a_statement_tells_what_it_promises_the_compiler() {
    let source = device(
        r#"asm("mov.b32 %0, 1;" : "=r"(a)); asm("membar.gl;" ::: "memory");
        asm __volatile__("mov.b32 %0, 1;" : "=r"(a));"#,
    );
    let statements = check(source, SourceLanguage::Cpp, None).statements;
    let facts = Vec::from_iter(statements.iter().map(|it| (it.is_volatile, it.clobbers_memory)));
    assert_eq!(facts, [(false, false), (true, true), (true, false)]);
}
