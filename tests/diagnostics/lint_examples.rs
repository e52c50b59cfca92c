//! `docs/lints.md` has a section for each lint, whose examples get what the page says.

use std::collections::BTreeSet;

use ptx_instructions::check::CheckOptions;
use ptx_instructions::source::inline::{SourceLanguage, SourceOptions, check_source};
use ptx_instructions::{Code, Instruction, Module};

const PAGE: &str = include_str!("../../docs/lints.md");
const HEADER: &str = ".version 9.0 .target sm_90a .address_size 64\n";

/// Returns the code and the text of each section that is headed by a code.
fn sections() -> impl Iterator<Item = (&'static str, &'static str)> {
    let sections = PAGE.split("\n#").filter_map(|section| section.strip_prefix("## `"));
    sections.map(|section| section.split_once("`\n").unwrap())
}

/// Returns the codes that a fenced block gets. Its first line names its language.
fn codes_of(block: &str) -> BTreeSet<&'static str> {
    let in_source = |text, language| {
        check_source::<Instruction>(text, &SourceOptions::new(language).with_lints(true))
            .diagnostics
    };
    let found = match block.split_once('\n').unwrap() {
        ("ptx", text) => {
            let header = if text.starts_with(".version") { "" } else { HEADER };
            let options = CheckOptions::default().with_lints(true);
            <Module>::check_text_with(format!("{header}{text}"), &options).diagnostics
        }
        ("cpp", text) => in_source(text, SourceLanguage::Cpp),
        ("rust,ignore", text) => in_source(text, SourceLanguage::Rust),
        (other, _) => panic!("no lint reads {other}"),
    };
    found.iter().map(|each| each.code.as_str()).collect()
}

#[test]
fn each_lint_has_one_section() {
    let lints = Code::ALL.iter().filter(|code| code.is_lint());
    let mut lints = Vec::from_iter(lints.map(|code| code.as_str()));
    let mut headings = Vec::from_iter(sections().map(|(code, _)| code));
    lints.sort_unstable();
    headings.sort_unstable();
    assert_eq!(headings, lints);
}

#[test]
fn the_first_example_gets_its_code_alone_and_the_mended_ones_get_none() {
    for (code, text) in sections() {
        let mut blocks = text.split("```").skip(1).step_by(2);
        let wrong = blocks.next().unwrap_or_else(|| panic!("`{code}` has no example"));
        assert_eq!(codes_of(wrong), BTreeSet::from([code]), "{wrong}");
        for mended in blocks {
            assert_eq!(codes_of(mended), BTreeSet::new(), "{mended}");
        }
    }
}
