//! Allowing and denying warnings, by option and by comment.

use ptx_instructions::check::{CheckOptions, LintLevels};
use ptx_instructions::limits::MAX_DIAGNOSTICS;
use ptx_instructions::{Code, Module, parse_ptx};

use crate::HEADER;

const TWO_LINTS: &str = ".entry k { .reg .pred p; @p ret; ret; exit; }";

/// Returns each diagnostic of `items` as its severity, its code and its line among them.
fn findings(items: &str, options: &CheckOptions) -> Vec<String> {
    let text = format!("{HEADER}{items}");
    let found = <Module>::check_text_with(&text, options).into_iter();
    found
        .map(|it| format!("{} {} {}", it.severity, it.code, it.span.line_and_column(&text).0 - 2))
        .collect()
}

fn options(has_lints: bool, allowed: &[&str], denied: &[&str]) -> CheckOptions {
    CheckOptions::default()
        .with_lints(has_lints)
        .with_levels(LintLevels::parse(allowed, denied).unwrap())
}

#[test]
fn a_level_drops_a_warning_or_makes_it_an_error() {
    let (unreachable, unwritten) = ("unreachable-code", "unwritten-register");
    for (options, expected) in [
        (options(true, &[unreachable], &[]), vec!["warning unwritten-register 1"]),
        (options(false, &[], &[unreachable]), vec!["error unreachable-code 1"]),
        (
            options(true, &[], &[unwritten]),
            vec!["error unwritten-register 1", "warning unreachable-code 1"],
        ),
        (options(true, &[unwritten], &["warnings"]), vec!["error unreachable-code 1"]),
        (options(false, &[], &["warnings"]), vec![]),
    ] {
        assert_eq!(findings(TWO_LINTS, &options), expected);
        let of_tree = parse_ptx(format!("{HEADER}{TWO_LINTS}")).unwrap().check_with(&options);
        assert!(of_tree.iter().map(|it| format!("{} {} 1", it.severity, it.code)).eq(expected));
    }
}

#[test]
fn an_error_cannot_be_allowed() {
    let items = ".global .u32 a, a; // ptx-tool: allow(duplicate-name)";
    assert_eq!(
        findings(items, &options(true, &["duplicate-name"], &[])),
        ["error duplicate-name 1"]
    );
}

#[test]
fn a_wrong_list_of_codes_is_refused() {
    let error = |allowed: &[&str], denied: &[&str]| {
        LintLevels::parse(allowed, denied).unwrap_err().to_string()
    };
    assert!(error(&[], &["unreachable_code"]).ends_with("did you mean `unreachable-code`?"));
    assert_eq!(error(&["limit"], &["limit"]), "`limit` is both allowed and denied");
}

#[test]
fn other_warnings_hide_no_denied_one() {
    let many = String::from_iter(
        (0..2 * MAX_DIAGNOSTICS).map(|it| format!(".entry k{it} {{ ret; exit; }}\n")),
    );
    let text = format!("{HEADER}{many}{TWO_LINTS}");
    assert!(
        !<Module>::check_text_with(&text, &options(true, &[], &["unwritten-register"])).is_valid()
    );
    let rest = <Module>::check_text_with(&text, &options(true, &["unreachable-code"], &[]));
    assert!(rest.iter().map(|it| it.code).eq([Code::UnwrittenRegister]));
}

#[test]
fn warnings_that_comments_allow_hide_no_later_one() {
    let reads = (0..200).map(|it| format!("@p{it} ret; // ptx-tool: allow(unwritten-register)\n"));
    let items =
        format!(".entry k {{ .reg .pred p<201>; {} @p200 ret; }}", String::from_iter(reads));
    assert_eq!(findings(&items, &options(true, &[], &[])), ["warning unwritten-register 201"]);
}

#[test]
fn a_comment_covers_its_own_line_or_else_the_next() {
    let items = ".entry k {
        .reg .pred p<6>;
        @p0 ret; // ptx-tool: allow(unwritten-register)
        @p1 ret;
        /* ptx-tool: allow( unreachable-code,unwritten-register ) is on purpose */

        .loc 1 2 3
        @p2
            ret;
        { @p3 ret; } // ptx-tool: allow(unwritten-register)
        @p4 ret; // ptx-tool: allow(unreachable-code)
        @p5 ret; // ptx-tool: allow unwritten-register
    }";
    let expected = [
        "warning unwritten-register 4",
        "warning unwritten-register 11",
        "warning unwritten-register 12",
        "warning unknown-lint 12",
    ];
    assert_eq!(findings(items, &options(true, &[], &[])), expected);
    assert_eq!(findings(&items.replace('\n', "\r\n"), &options(true, &[], &[])), expected);
    assert_eq!(findings(items, &options(false, &[], &["unwritten-register"])).len(), 3);
}
