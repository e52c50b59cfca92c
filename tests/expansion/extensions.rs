//! Blocks that extend a built-in family, read as at run time.

use ptx_grammar::block::Reading;
use ptx_grammar::block::problem::Problem;
use ptx_grammar::page::FamilyPage;
use ptx_grammar::rule::{Effect, Function, Rule};
use ptx_instructions::{Instruction, InstructionSet};

fn families() -> Vec<&'static FamilyPage> {
    let mut families = Vec::new();
    Instruction::PAGES.gather(&mut families);
    families
}

fn read(text: &str) -> Result<Reading, Vec<Problem>> {
    crate::read_block("", text)
}

fn checks(family: &FamilyPage) -> Vec<Function> {
    let named = family.forms[0].rules.iter().filter_map(|rule| match rule.effect {
        Effect::Check(function) => Some(function),
        _ => None,
    });
    named.collect()
}

#[test]
fn every_family_can_be_extended_and_keeps_its_rules_but_not_its_computation() {
    for family in families() {
        let module = family.module.rsplit("::").next().unwrap();
        let reading = read(&format!("extend {module}; where {{ also {{.newer}}; }}")).unwrap();
        let forms = reading.tables.forms;
        assert!(forms.iter().all(|form| form.accepts(".newer")), "{module}");
        let runs = |rule: &&Rule| matches!(rule.effect, Effect::Run(_));
        let others = family.forms[0].rules.iter().filter(|rule| !runs(rule));
        assert_eq!(forms[0].rules.len(), others.count(), "{module}");
        assert!(!forms[0].rules.iter().any(|rule| runs(&rule)), "{module}");
        assert!(reading.family.functions.is_empty() && reading.warnings.is_empty(), "{module}");
        for (kept, own) in checks(&reading.tables).into_iter().zip(checks(family)) {
            assert!(std::ptr::addr_eq(kept, own), "{module}");
        }
    }
}

#[test]
fn problems_and_functions_point_into_the_extension() {
    for (text, culprit) in [
        ("extend popcc;", "popcc"),
        ("extend cp.async;", "."),
        ("extend popc; .type = { .b16 };", "."),
        ("/* é */ extend popc; where { also .typ = { .b16 }; }", ".typ"),
        ("extend popc; where { also .type = { .b61 }; }", ".b61"),
        ("extend ldu; where { also .type = { .b256 }; }", ".b256"),
        ("extend popc; where { rename d as count; }", "extend popc;"),
    ] {
        let at = read(text).map_or_else(|errors| errors, |reading| reading.warnings)[0].at;
        assert_eq!(&text[at.start..at.end], culprit);
    }
    let text = "extend popc; where { check mine; }";
    let [(_, at)] = read(text).unwrap().family.functions[..] else { panic!() };
    assert_eq!(&text[at.start..at.end], "mine");
}

#[test]
fn an_opcode_leads_to_its_families() {
    let hint = read("extend add;").err().unwrap().remove(0).hint.unwrap();
    assert!(hint.contains("`add_int`") && hint.contains("`add_half`"), "{hint}");
}
