//! What a `like` entry takes from a sibling family, and its mistakes.

use ptx_grammar::block::problem::Lint;
use ptx_grammar::block::read_among;
use ptx_grammar::page::FamilyPage;
use ptx_grammar::rule::{Effect, Meaning};

use crate::read_block;

/// Returns the rules and the gates that the docs give the first form.
fn described(block: &str) -> (&'static str, usize) {
    let reading = read_block("", block).unwrap();
    assert_eq!(reading.warnings, [], "{block}");
    (reading.tables.pages[0].rules, reading.tables.pages[0].gates.lines().count())
}

#[test]
fn entries_and_words_that_the_block_lacks_are_left_out() {
    assert_eq!(described("frob.f32 d, a, b; where { like add_float; }"), ("", 0));
    assert_eq!(described("frob{.ftz}{.rm}.f32 d, a, b; where { like add_float; }"), ("", 2));
    let (rules, _) = described("frob{.global}{.L2::cache_hint}.b32 d, [a]; where { like ld; }");
    assert!(!rules.contains("cache_policy"), "{rules}");
    let block = "frob{.eq}.type p, a, b; .type = { .b32, .u32 }; where { like setp; }";
    assert!(described(block).0.starts_with("With `.type` = `.b32`, it needs `.eq`:"));
}

#[test]
fn what_the_sibling_computes_is_not_taken() {
    let reading = read_block("", "frob.u32 d, a, b; where { like add_int; }").unwrap();
    let [rule] = reading.tables.forms[0].rules else { panic!("more than `pure` is taken") };
    assert!(matches!(rule.effect, Effect::Meaning(Meaning::Pure)));
    assert!(reading.family.functions.is_empty());
}

#[test]
fn mistakes_point_into_the_entry() {
    for (entries, culprit) in [
        ("like popcc;", "popcc"),
        ("like cp.async;", "."),
        ("like popc if .b32;", "like"),
        ("like popc; like clz;", "like"),
    ] {
        let block = format!("frob.b32 d, a; where {{ {entries} }}");
        let at = read_block("", &block).err().unwrap()[0].at;
        assert_eq!(&block[at.start..at.end], culprit);
    }
    let refused = read_block("", "frob.wide.u64 d, a, b; where { like mul_int; }").unwrap();
    assert_eq!(refused.warnings[0].lint, Some(Lint::NeverMet));
}

#[test]
fn an_operand_under_another_name_draws_a_warning() {
    let warnings = |entry: &str| {
        let block = format!("frob.b32 d, [addr]; where {{ like ld; {entry} }}");
        let warnings = read_block("", &block).unwrap().warnings;
        Vec::from_iter(warnings.iter().map(|it| block[it.at.start..it.at.end].to_owned()))
    };
    assert_eq!(warnings(""), ["addr"]);
    assert!(warnings("rename addr as a;").is_empty() && warnings("load addr;").is_empty());
}

#[test]
fn families_that_name_each_other_are_an_error() {
    let one = FamilyPage::of_text("one", "a; where { like two; }");
    let two = FamilyPage::of_text("two", "b; where { like one; }");
    assert!(read_among("c; where { like one; }", "", &[&one, &two]).is_err());
}
