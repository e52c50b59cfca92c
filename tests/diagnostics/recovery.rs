//! Several mistakes in one run.

use ptx_instructions::limits::MAX_DIAGNOSTICS;
use ptx_instructions::{Code, Instruction, Module, Severity};

use crate::{HEADER, diagnose};

fn codes(items: &str) -> Vec<Code> {
    let diagnostics = diagnose(format!("{HEADER}{items}"));
    diagnostics.iter().map(|diagnostic| diagnostic.code).collect()
}

#[test]
fn syntax_errors_and_other_mistakes_come_in_the_order_of_the_text() {
    let items = ".global .f32 a = 1;\n.global b;\n.global .u32 c, c;\n";
    assert_eq!(codes(items), [Code::InvalidInitializer, Code::Syntax, Code::DuplicateName]);
}

#[test]
fn a_broken_declaration_makes_no_noise_at_its_uses() {
    let items = ".entry k {\n.reg .prd %p<4>;\n@%p1 ret;\n@%q ret;\n}";
    assert_eq!(codes(items), [Code::Syntax, Code::UndeclaredName]);
}

#[test]
fn an_undeclared_name_is_reported_once_in_each_function() {
    let items = ".entry a { @p ret; @p ret; } .entry b { @p ret; }";
    assert_eq!(codes(items), [Code::UndeclaredName; 2]);
}

#[test]
fn numbered_registers_that_lack_one_declaration_are_one_mistake() {
    assert_eq!(codes(".entry k { @%p1 ret; @%p2 ret; }"), [Code::UndeclaredName]);
    assert_eq!(codes(".entry k { bra L1; bra L2; }"), [Code::UndeclaredName; 2]);
}

#[test]
fn only_a_module_that_parsed_whole_is_handed_out() {
    let module = |items| Module::<Instruction>::parse_and_check(format!("{HEADER}{items}")).module;
    assert!(module(".global .u32 a; .global b;").is_none());
    assert_eq!(module(".global .u32 a; .global .u32 a;").unwrap().items.len(), 2);
}

#[test]
fn diagnostics_stop_at_the_cap_and_say_so() {
    for mistake in [".global b;", ".global .u32 b[];", ".global .u32 a;"] {
        let codes = codes(&mistake.repeat(3 * MAX_DIAGNOSTICS));
        assert_eq!(codes.len(), MAX_DIAGNOSTICS, "{mistake}");
        let notice = codes.iter().position(|&code| code == Code::Limit);
        assert_eq!(notice, Some(MAX_DIAGNOSTICS - 1), "{mistake}");
    }
}

#[test]
fn a_newer_version_and_its_targets_only_warn() {
    let diagnostics = diagnose(".version 12.0\n.target sm_150\n.global .b128 a;");
    let found: Vec<_> = diagnostics.iter().map(|each| (each.severity, each.code)).collect();
    let expected =
        [Code::UnknownVersion, Code::UnknownTarget].map(|code| (Severity::Warning, code));
    assert_eq!(found, expected);
}
