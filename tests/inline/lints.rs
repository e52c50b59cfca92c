//! The lints on inline assembly. In each source, a `»` marks where a finding starts.

use ptx_instructions::check::LintLevels;
use ptx_instructions::source::inline::{SourceLanguage, SourceOptions, check_source};
use ptx_instructions::{AnyInstruction, Code, Instruction, Isa};

use crate::device;

const CPP: SourceOptions = SourceOptions::new(SourceLanguage::Cpp);
const RUST: SourceOptions = SourceOptions::new(SourceLanguage::Rust);

#[track_caller]
fn assert_marked(options: SourceOptions, code: Code, marked: &str) {
    let marks = marked.match_indices('»').enumerate();
    let expected = marks.map(|(earlier, (at, mark))| (code, at - earlier * mark.len()));
    let report = check_source::<Instruction>(marked.replace('»', ""), &options);
    let found = report.diagnostics.iter().map(|each| (each.code, each.span.start()));
    assert_eq!(Vec::from_iter(found), Vec::from_iter(expected), "{marked}\n{report:#?}");
    assert!(report.statements.iter().all(|each| each.coverage.as_str() != "skipped"), "{marked}");
}

/// Holds each body to its marks with the lints on, and to silence with them off.
#[track_caller]
fn assert_on_request(code: Code, bodies: &[&str]) {
    for body in bodies {
        assert_marked(CPP.with_lints(true), code, &device(body));
        assert_marked(CPP, code, &device(body).replace('»', ""));
    }
}

/// Does the same for PTX that has the output `%0`, the inputs `%1` and `%2`, and a few registers.
#[track_caller]
fn assert_in_ptx(code: Code, texts: &[&str]) {
    for text in texts {
        let registers = ".reg .pred p, q, s; .reg .b32 t, r<2>;";
        let body = format!(
            r#"asm volatile("{{ {registers} {text} }}" : "=r"(a) : "r"(b), "f"(x) : "memory");"#
        );
        assert_on_request(code, &[&body]);
    }
}

#[test]
fn an_output_that_some_path_skips_is_reported() {
    assert_in_ptx(
        Code::UnwrittenOutput,
        &[
            "setp.lt.u32 p, %1, 16; @p mov.b32 »%0, 1;",
            "setp.eq.u32 p, %1, 77; @!p mov.b32 »%0, 1;",
            "setp.lt.s32 p, %1, 5; setp.gt.s32 q, %1, 5; @p mov.b32 »%0, 1; @q mov.b32 %0, 2;",
            "setp.eq.u32 p, %1, 0; @p mov.b32 »%0, 1; setp.eq.u32 p, %1, 1; @!p mov.b32 t, 2;",
            "setp.eq.u32 p, %1, 0; @p mov.b32 »%0, 1; not.pred p, p; @!p mov.b32 %0, 2;",
            "setp.eq.u32 p, %1, 0; @p bra over; mov.b32 »%0, 1; over:",
            "setp.eq.u32 p, %1, 0; @p mov.b32 »%0, 1; add.u32 %0, %0, 1;",
            "setp.gt.f32 p, %2, 0.0; @p mov.b32 »%0, 1;",
            "elect.sync _|p, -1; @p mov.b32 »%0, 1;",
            "»mov.b32 t, %1;",
        ],
    );
}

#[test]
fn it_is_reported_by_default_if_a_value_was_meant_to_survive() {
    let statement = |outputs: &str, more: &str| {
        format!(
            r#"asm volatile("{{ .reg .pred p; elect.sync _|p, -1; @p mov.b32 »%0, 1; {more} }}" : {outputs});"#
        )
    };
    let (alone, flagged) =
        (statement(r#""=r"(v)"#, ""), statement(r#""=r"(v), "=r"(b)"#, "selp.b32 %1, 1, 0, p;"));
    for before in ["int v = 99;", "int v; v = a;"] {
        assert_marked(CPP, Code::UnwrittenOutput, &device(&format!("{before} {alone}")));
    }
    assert_on_request(
        Code::UnwrittenOutput,
        &[
            &format!("int v; s.v = v == 1; {alone}"),
            &format!("{{ int v = 1; }} int v; {alone}"),
            &format!("int v = 0; {flagged}"),
            &format!("int v = 0; {}", statement(r#""=r"(v)"#, "@p mov.b32 %0, 2;")),
        ],
    );
}

#[test]
fn a_read_of_an_output_is_reported_by_default_unless_its_value_may_be_ignored() {
    let statement = |text: &str| format!(r#"asm volatile("{text}" : "=r"(a) : "r"(b));"#);
    for text in [
        "add.u32 %0, »%0, %1;",
        "fma.rn.f32 %0, %1, %1, »%0;",
        "dp4a.u32.u32 %0, %1, %1, »%0;",
        "brev.b32 %0, »%0;",
    ] {
        assert_marked(CPP, Code::OutputRead, &device(&statement(text)));
    }
    for text in [
        "xor.b32 %0, »%0, %0;",
        "prmt.b32 %0, %1, »%0, 0x0123;",
        "vadd4.u32.u32.u32 %0, %1, %1, »%0;",
        "selp.b32 %0, %1, »%0, 1;",
    ] {
        assert_on_request(Code::OutputRead, &[&statement(text)]);
    }
    let product = r#"asm volatile("{ .reg .pred p; setp.ne.b32 p, %3, 0;"
                    "wgmma.mma_async.sync.aligned.m64n8k16.f16.f16.f16 {»%0, %1}, %2, %2, p, 1, 1, 0, 0; }"
                    : "=r"(a), "=r"(b) : "l"(p), "n"(SCALE));"#;
    assert_on_request(Code::OutputRead, &[product]);
}

#[test]
fn an_instruction_that_changes_inputs_is_reported_once() {
    for text in
        ["mov.b64 {»%0, %1}, 0;", "mov.b32 »%0, %1;", "mov.b32 »%0, %0+1;", "mov.b32 %0, %0;"]
    {
        let body = format!(r#"asm volatile("{text}" :: "r"(a), "r"(b));"#);
        assert_marked(CPP, Code::InputWritten, &device(&body));
    }
}

#[test]
fn guards_that_cover_all_cases_write_an_output() {
    assert_in_ptx(
        Code::UnwrittenOutput,
        &[
            "setp.lt.u32 p, %1, 16; mov.b32 %0, 0; @p mov.b32 %0, 1;",
            "setp.lt.u32 p, %1, 16; @p mov.b32 %0, 1; @!p mov.b32 %0, 2;",
            "setp.lt.u32 p|q, %1, 16; @p mov.b32 %0, 1; @q mov.b32 %0, 2;",
            "setp.lt.u32 p, %1, 16; setp.gt.u32 q, %1, 15; @p mov.b32 %0, 1; @q mov.b32 %0, 2;",
            "setp.eq.u32 p, %1, 0; not.pred q, p; @p mov.b32 %0, 1; @q mov.b32 %0, 2;",
            "setp.lt.s32 p, %1, 0; setp.gt.s32 q, %1, 0; or.pred s, p, q;
             @p mov.b32 %0, 1; @q mov.b32 %0, 2; @!s mov.b32 %0, 3;",
            "setp.lt.f32 p|q, %2, 1.5; @p mov.b32 %0, 1; @q mov.b32 %0, 2;",
            "setp.lt.f32 p, %2, 1.5; setp.geu.f32 q, %2, 1.5; @p mov.b32 %0, 1; @q mov.b32 %0, 2;",
            "setp.eq.u32 p, %1, 0; @p bra other; mov.b32 %0, 1; bra end; other: mov.b32 %0, 2; end:",
            "setp.eq.u32 p, %1, 0; @p trap; @!p mov.b32 %0, 1;",
            "again: mbarrier.try_wait.parity.shared.b64 p, [%1], 0; @p mov.b32 %0, 1; @!p bra again;",
        ]
        .map(|text| text.replace('\n', ""))
        .each_ref()
        .map(String::as_str),
    );
    assert_on_request(
        Code::UnwrittenOutput,
        &[
            r#"asm("{ .reg .pred p; setp.ne.s32 p, %1, 0; @p mov.b32 »%0, 1; }" : "=r"(a) : "n"(N));"#,
            r#"asm("{ .reg .pred p; setp.ne.s32 p, %1, 0; @p mov.b32 %0, 1; }" : "=r"(a) : "n"(1));"#,
            r#"asm("{ .reg .pred p; setp.ne.s32 p, %1, 0; @p mov.b32 %0, 1; }" : "=r"(a) : "r"(1));"#,
            r#"asm("{ .reg .pred p; setp.eq.s32 p, %1, 0; @p mov.b32 %0, 1; }" : "+r"(a) : "r"(b));"#,
        ],
    );
}

#[test]
fn a_temporary_is_reported_if_its_undefined_value_matters() {
    assert_in_ptx(
        Code::UnwrittenTemporary,
        &[
            "setp.eq.u32 p, %1, 0; @p mov.b32 »t, 1; add.u32 %0, t, 1;",
            "setp.eq.u32 p, %1, 0; @p mov.b32 »r1, 1; mov.b32 r0, r1; mov.b32 %0, r0;",
            "setp.eq.u32 p, %1, 0; @p setp.eq.f32 »q, %2, 0.0; selp.b32 %0, 1, 0, q;",
            "setp.eq.u32 p, %1, 0; @p mov.b32 »t, 1; st.local.b32 [0], t; mov.b32 %0, 0;",
            "mov.b32 %0, 0; @»p mov.b32 %0, 1;",
            "{ .reg .pred q; setp.eq.u32 q, %1, 0; } selp.b32 %0, 1, 0, »q;",
            "prmt.b32 %0, %1, t, 0x0123;",
            "setp.eq.u32 p, %1, 0; @p mov.b32 t, 1; selp.b32 %0, t, 0, p;",
            "setp.eq.u32 p, %1, 0; @p mov.b32 t, 1; add.u32 t, t, 1; mov.b32 %0, 0; @p mov.b32 %0, t;",
            "setp.eq.u32 p, %1, 0; @p setp.eq.f32 q, %2, 0.0; and.pred s, p, q; selp.b32 %0, 1, 0, s;",
            "setp.eq.u32 p, %1, 0; @p mov.b32 t, 1; @!p mov.b32 t, 2; mov.b32 %0, t;",
        ],
    );
}

#[test]
fn a_load_needs_volatile_or_a_clobber() {
    assert_on_request(
        Code::MissingVolatile,
        &[
            r#"asm("»ld.u32 %0, [%1];" : "=r"(a) : "l"(p));"#,
            r#"asm("»ld.volatile.global.u32 %0, [%1];" : "=r"(a) : "l"(p));"#,
            r#"asm("»ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(a) : "r"(b));"#,
            r#"asm("»tcgen05.ld.sync.aligned.32x32b.x1.b32 {%0}, [%1];" : "=r"(a) : "r"(b));"#,
            r#"asm("»mov.u32 %0, %%clock;" : "=r"(a));"#,
            r#"asm volatile("ld.u32 %0, [%1];" : "=r"(a) : "l"(p));"#,
            r#"asm("ld.u32 %0, [%1];" : "=r"(a) : "l"(p) : "memory");"#,
            r#"asm VOLATILE("ld.u32 %0, [%1];" : "=r"(a) : "l"(p));"#,
            r#"asm("ld.u32 %0, [%1];" : "=r"(a) : "l"(p) : CLOBBERS);"#,
            r#"asm("ld.global.nc.u32 %0, [%1];" : "=r"(a) : "l"(p));"#,
            r#"asm("ld.const.u32 %0, [%1];" : "=r"(a) : "l"(p));"#,
            r#"asm("mov.u32 %0, %%laneid;" : "=r"(a));"#,
            "#define asm asm volatile\nasm(\"ld.u32 %0, [%1];\" : \"=r\"(a) : \"l\"(p));",
            "#define asm asm volatile\n#undef asm\nasm(\"»ld.u32 %0, [%1];\" : \"=r\"(a) : \"l\"(p));",
        ],
    );
}

#[test]
fn a_store_needs_a_clobber() {
    assert_on_request(
        Code::MissingClobber,
        &[
            r#"asm volatile("»st.u32 [%0], 1;" :: "l"(p));"#,
            r#"asm("»atom.add.u32 %0, [%1], 1;" : "=r"(a) : "l"(p));"#,
            r#"asm volatile("»red.shared.add.u32 [%0], 1;" :: "r"(a));"#,
            r#"asm volatile("»cp.async.ca.shared.global [%0], [%1], 4;" :: "r"(a), "l"(p));"#,
            "#define PUT(op) asm volatile(#op \".u32 [%0], 1;\" :: \"l\"(p))\nPUT(»st);",
            r#"asm volatile("st.u32 [%0], 1;" :: "l"(p) : "memory");"#,
            r#"asm volatile("prefetch.global.L2 [%0];" :: "l"(p));"#,
            r#"asm("{ .local .b32 v; st.local.b32 [v], 1; ld.local.b32 %0, [v]; }" : "=r"(a));"#,
            r#"asm volatile("tcgen05.st.sync.aligned.32x32b.x1.b32 [%0], {%1};" :: "r"(a), "r"(b));"#,
        ],
    );
}

#[test]
fn a_pasted_instruction_is_linted_by_its_entries() {
    let isa = Isa::from_texts(["zap.b32 [a]; where { store a in .global bytes 4; }"]).unwrap();
    let source = device(r#"asm("zap.b32 [%0];" :: "l"(p));"#);
    let report = isa.scope(|| check_source::<AnyInstruction>(source, &CPP.with_lints(true)));
    assert!(report.diagnostics.iter().map(|it| it.code).eq([Code::MissingClobber]), "{report:?}");
}

#[test]
fn a_clobber_among_the_operands_is_one_error() {
    for lists in [r#":: »"memory""#, r#":: "r"(a), »"memory""#, r#": »"memory""#] {
        let source = device(&format!(r#"asm volatile("st.local.u32 [0], 1;" {lists});"#));
        assert_marked(CPP.with_lints(true), Code::InvalidConstraint, &source);
    }
}

#[test]
fn a_carry_passes_only_between_statements_that_stay_in_place() {
    let chain = |first: &str, second: &str| {
        format!(
            r#"asm {first}add.cc.u32 %0, %0, 1;" : "+r"(a)); asm {second}addc.u32 %0, %0, 0;" : "+r"(b));"#
        )
    };
    let (loose, fixed) = ("(\"»", "volatile(\"");
    assert_on_request(
        Code::SplitCarry,
        &[
            &chain(loose, loose),
            &chain(loose, fixed),
            &chain(fixed, loose),
            &chain(fixed, fixed),
            r#"asm("add.cc.u32 %0, %0, 1; addc.cc.u32 %1, %1, 0;" : "+r"(a), "+r"(b));
               asm("sub.cc.u32 %0, %0, 1; subc.u32 %1, %1, 0;" : "+r"(a), "+r"(b));"#,
        ],
    );
    let helpers = r#"
        __device__ void first(int& a) { asm("»add.cc.u32 %0, %0, 1;" : "+r"(a)); }
        __device__ void whole(int& a) { asm("add.cc.u32 %0, %0, 1; addc.cc.u32 %0, %0, 0;" : "+r"(a)); }
        __device__ void last(int& a) { asm volatile("addc.u32 %0, %0, 0;" : "+r"(a)); }"#;
    assert_marked(CPP.with_lints(true), Code::SplitCarry, helpers);
}

/// A source whose `SPIN` is a statement with a label outside braces.
fn spinning(source: &str) -> String {
    source
        .replace("»SPIN", r#"asm volatile("»L: bra.uni L;")"#)
        .replace("SPIN", r#"asm volatile("L: bra.uni L;")"#)
}

#[test]
fn a_name_outside_braces_is_reported_by_default_if_it_has_two_copies() {
    for source in [
        "__device__ void f() { »SPIN; } __global__ void k() { f(); f(); }",
        "__device__ void f() { »SPIN; } __device__ void g() { f(); } __global__ void k() { g(); g(); }",
        "struct S { __device__ void f() { »SPIN; } }; __global__ void k(S a, S b) { a.f(); b.f(); }",
    ] {
        assert_marked(CPP, Code::UnscopedName, &spinning(source));
    }
}

#[test]
fn a_name_outside_braces_is_reported_on_request_if_it_may_have_two() {
    for source in [
        "__device__ __forceinline__ void f() { »SPIN; }",
        "template <int N> __device__ void f() { »SPIN; } __global__ void k() { f<1>(); f<2>(); }",
        "__device__ void f() { »SPIN; } __global__ void k() { for (int i = 0; i < 2; i++) f(); }",
        "__device__ void f() { »SPIN; } __global__ void k() {\n#if A\nf();\n#else\nf();\n#endif\n}",
        "__device__ void f() { »SPIN; } __device__ void f(int) { } __global__ void k() { f(); f(1); }",
        "__global__ void k(int n) { do { { »SPIN; } } while (n--); }",
        "__global__ void k(int n) { do { SPIN; } while (0); }",
        "__device__ void f() { »SPIN; }\n#define F f()\n__global__ void k() { f(); F; }",
        r#"__device__ void f() { »SPIN; } __global__ void k() { asm("{"); f(); asm("}"); f(); }"#,
        "__noinline__ void f(); __device__ void f() { »SPIN; } __global__ void k() { f(); f(); }",
        "__global__ void k(int n) { while (n--) { »SPIN; } }",
        "__global__ void k() { auto f = [&] { »SPIN; }; f(); f(); }",
        "__global__ void k(int n) { if (n) { »SPIN; } else { »SPIN; } }",
        "__global__ void k() { SPIN; } __global__ void l() { SPIN; }",
        "__global__ void k(int n) {\n#pragma unroll 1\nwhile (n--) { SPIN; } }",
        "__device__ __noinline__ void f() { SPIN; } __global__ void k() { f(); f(); }",
        "__device__ void f() { SPIN; } __global__ void k() { f(); } __global__ void l() { f(); }",
        r#"__device__ void f() { asm volatile("{"); SPIN; asm volatile("}"); }"#,
        r#"__device__ void f() { asm volatile("{ L: bra.uni L; }"); }"#,
        r#"__device__ void f(int a) { asm volatile("L%=: bra.uni L%=;" :: "r"(a)); }"#,
        r#"__device__ void f() { asm volatile(".reg .b32 »%t<2>;"); }"#,
    ] {
        assert_marked(CPP.with_lints(true), Code::UnscopedName, &spinning(source));
        assert_marked(CPP, Code::UnscopedName, &spinning(&source.replace('»', "")));
    }
}

#[test]
fn rust_is_held_to_its_options() {
    let (load, store) =
        (r#"ld.u32 {}, [{}];", out(reg32) v, in(reg64) p"#, r#"st.u32 [{}], 1;", in(reg64) p"#);
    for (code, text, options) in [
        (Code::WrongMemoryOption, format!("»{load}"), "nomem"),
        (Code::WrongMemoryOption, format!("»{store}"), "nomem"),
        (Code::WrongMemoryOption, format!("»{store}"), "readonly"),
        (Code::WrongMemoryOption, "»fence.sc.gpu;\"".into(), "nomem"),
        (Code::WrongMemoryOption, load.into(), "pure, readonly"),
        (Code::WrongMemoryOption, store.into(), "nostack"),
        (Code::MissingVolatile, load.replace("ld", "»ld.acquire.gpu"), "pure, readonly"),
        (Code::SplitCarry, r#"»addc.u32 {}, 0, 0;", out(reg32) v"#.into(), "pure, nomem"),
        (Code::UnscopedName, r#".reg .b32 »t; mov.b32 {}, 0;", out(reg32) v"#.into(), "nomem"),
    ] {
        let source = format!("unsafe fn f() {{ asm!(\"{text}, options({options})) }}");
        assert_marked(RUST.with_lints(code != Code::WrongMemoryOption), code, &source);
    }
    let kernel =
        r#"extern "ptx-kernel" fn k() { asm!(".reg .b32 t; mov.b32 {}, 0;", out(reg32) v) }"#;
    assert_marked(RUST.with_lints(true), Code::UnscopedName, kernel);
}

#[test]
fn a_comment_allows_a_lint_in_its_statement_alone() {
    let allow = "ptx-tool: allow(missing-clobber)";
    for source in [
        "// ALLOW why\n\n// more\nasm(\"\"\n\"st.local.u32 [0], 1;\");\nasm(\"»st.local.u32 [0], 1;\");",
        "asm(\"»st.local.u32 [0], 1;\");\r\nasm(\"st.local.u32 [0], 1;\"\r\n); // ALLOW\r\nasm(\"»st.local.u32 [0], 1;\");",
        "asm(\"st.local.u32 [0], 1; // ALLOW\");\nasm(\"»st.local.u32 [0], 1;\");",
        "/* ALLOW */\n#define PUT asm(\"st.local.u32 [0], 1;\")\nasm(\"»st.local.u32 [0], 1;\"); PUT;",
        "#define PUT asm(\"st.local.u32 [0], 1;\")\nPUT; // ALLOW",
        "#define PUT asm(\"»st.local.u32 [0], 1;\")\nPUT; // ALLOW\nPUT;",
    ] {
        let denied = CPP.with_levels(LintLevels::new().deny(Code::MissingClobber));
        assert_marked(denied, Code::MissingClobber, &device(&source.replace("ALLOW", allow)));
    }
    let rust = r#"fn f() {
        // ptx-tool: allow(wrong-memory-option)
        unsafe { asm!("st.local.u32 [0], 1;", options(nomem)) }
    }
    fn g() { unsafe { asm!("»st.local.u32 [0], 1;", options(nomem)) } }"#;
    assert_marked(RUST, Code::WrongMemoryOption, rust);
    let misspelt = device("// ptx-tool: allow(split-carry, »missing-clober)\nasm(\"trap;\");");
    assert_marked(CPP, Code::UnknownLint, &misspelt);
}
