//! What the lints report, and what they must not.

use ptx_instructions::check::CheckOptions;
use ptx_instructions::limits::MAX_DIAGNOSTICS;
use ptx_instructions::{Code, Diagnostic, Module, parse_ptx};

use crate::{HEADER, kernel};

fn lints(text: &str) -> Vec<Diagnostic> {
    let options = CheckOptions::default().with_lints(true);
    assert_eq!(<Module>::check_text_with(text, &Default::default()).diagnostics, [], "{text}");
    let found = <Module>::check_text_with(text, &options).diagnostics;
    assert_eq!(parse_ptx(text).unwrap().check_with(&options), found);
    assert!(!found.iter().any(Diagnostic::is_error));
    found
}

/// Asserts that the lints of one kind start where `text` has a `»`, and that there are no others.
#[track_caller]
fn assert_lints(code: Code, marked: &str) {
    let marks = marked.match_indices('»').enumerate();
    let expected =
        Vec::from_iter(marks.map(|(earlier, (at, mark))| (code, at - earlier * mark.len())));
    let found = lints(&marked.replace('»', ""));
    assert_eq!(
        Vec::from_iter(found.iter().map(|it| (it.code, it.span.start()))),
        expected,
        "{marked}"
    );
}

#[test]
fn a_read_that_no_write_can_precede_is_reported_once() {
    for body in [
        "add.u32 a, »a, 1; st.u32 [»m], »b; st.u32 [m], b;",
        "@»p ret;",
        "mov.pred p, 0; @p bra L; mov.b32 a, 0; ret; L: st.local.u32 [0], »a;",
        "L: add.u32 a, »a, 1; setp.lt.u32 p, a, 9; @p bra L;",
        "mov.pred p, 0; L: st.local.u32 [0], »a; @p ret; mov.b32 a, 0; bra L;",
        "{ .reg .b32 a; mov.b32 a, 0; } st.local.u32 [0], »a;",
        "»addc.u32 a, 0, 0;",
    ] {
        assert_lints(Code::UnwrittenRegister, &kernel(body));
    }
    assert_lints(
        Code::UnwrittenRegister,
        &format!("{HEADER}.func (.reg .b32 out) f() {{ »ret; }}"),
    );
}

#[test]
fn a_read_that_some_write_can_precede_is_not() {
    for body in [
        "mov.pred p, 0; @p mov.b32 a, 0; st.local.u32 [0], a;",
        "mov.pred p, 0; @p bra L; mov.b32 a, 0; L: st.local.u32 [0], a;",
        "mov.pred p, 0; L: @p st.local.u32 [0], a; mov.b32 a, 0; mov.pred p, 1; bra L;",
        "mov.pred p, 1; L: @p bra first; st.local.u32 [0], a; first: mov.b32 a, 0; mov.pred p, 0; bra L;",
        ".reg .v2 .b32 v; mov.b32 v.x, 0; mov.b32 a, v.x;",
        "mov.b32 a, %tid.x;",
    ] {
        assert_lints(Code::UnwrittenRegister, &kernel(body));
    }
    let identity =
        format!("{HEADER}.func (.reg .b32 out) f(.reg .b32 in) {{ mov.b32 out, in; ret; }}");
    assert_lints(Code::UnwrittenRegister, &identity);
    let from_zero = "mov.b64 m, 0; wgmma.fence.sync.aligned;
        wgmma.mma_async.sync.aligned.m64n8k16.f16.f16.f16 {a, b}, m, m, 0, 1, 1, 0, 0;
        wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;";
    assert_lints(Code::UnwrittenRegister, &kernel(from_zero).replace("sm_100a", "sm_90a"));
}

#[test]
fn each_run_of_unreachable_code_is_reported_once() {
    for body in [
        "ret; »st.u32 [m], a; L: bra L;",
        "bra L; »mov.b32 a, 0; L: exit; »ret;",
        "trap; »mov.b32 a, 0; ret;",
        "trap; exit;",
        "ret; end:",
        "mov.b32 a, 0; T: .branchtargets L; brx.idx a, T; L: ret;",
    ] {
        assert_lints(Code::UnreachableCode, &kernel(body));
    }
    let found = lints(&kernel("ret; st.u32 [m], a; L: bra L;"));
    assert_eq!(found[0].message, "2 instructions from here on can never run");
}

#[test]
fn lints_wait_for_a_valid_module_and_stop_at_the_limit() {
    let options = CheckOptions::default().with_lints(true);
    let found = <Module>::check_text_with(kernel("ret; mov.b32 typo, a;"), &options);
    assert!(found.iter().map(|it| it.code).eq([Code::UndeclaredName]));
    let reads = String::from_iter((0..300).map(|number| format!("st.local.u32 [0], r{number};")));
    let found = lints(&kernel(&format!(".reg .b32 r<300>; {reads}")));
    assert_eq!((found.len(), found.last().unwrap().code), (MAX_DIAGNOSTICS, Code::Limit));
}
