//! The built-in families' own text, loaded at run time, behaves as the compiled families do.

use std::fmt;

use ptx_core::macro_support::prelude::{__Node, __NodeMut, __Pages, __SetTable, __Slots};
use ptx_instructions::check::CheckOptions;
use ptx_instructions::instruction::catalogue;
use ptx_instructions::instruction::loaded::{Extended, Isa};
use ptx_instructions::{Instruction, InstructionSet, InstructionView, parse_ptx};
use ptx_workspace::{builtin_blocks, corpus, read_block};

ptx_instructions::ptx_instruction! { nothing; }

/// A set that reads no built-in instruction, but has their text for `like` entries to name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
struct OnlyText(NothingForm);

impl InstructionSet for OnlyText {
    const TABLE: __SetTable = NothingForm::TABLE;
    const PAGES: __Pages = Instruction::PAGES;

    fn build(path: &[u16], slots: &mut __Slots<'_>) -> Self {
        Self(NothingForm::build(path, slots))
    }

    fn node(&self) -> &dyn __Node {
        self.0.node()
    }

    fn node_mut(&mut self) -> &mut dyn __NodeMut {
        self.0.node_mut()
    }
}

impl fmt::Display for OnlyText {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// Blanks out the entries that name Rust functions.
fn without_functions(mut block: String) -> String {
    for (_, at) in read_block("", &block).unwrap().family.functions {
        let before = block[..at.start].trim_end();
        let start = before.trim_end_matches(|last: char| last.is_ascii_alphabetic()).len();
        let end = at.end + block[at.end..].find(';').unwrap() + 1;
        block.replace_range(start..end, &" ".repeat(end - start));
    }
    block
}

fn meaning(view: InstructionView<'_>) -> String {
    let effects = (view.flow(), view.is_removable(), view.queue(), view.addresses());
    format!("{:?} {:?} {effects:?}", view.operands(), view.register_uses())
}

#[test]
fn the_corpus_reads_the_same_with_every_family_loaded() {
    let blocks = builtin_blocks();
    let families = catalogue::families::<Instruction>().into_iter();
    let texts = families.map(|family| without_functions(blocks[family.module()].clone()));
    let isa = Isa::<OnlyText>::from_texts(texts).unwrap();
    for sample in corpus::valid_modules() {
        let checked = isa.check(&sample.source, &CheckOptions::default().with_tree(true));
        let compiled = parse_ptx(&sample.source).unwrap();
        let expected = <ptx_instructions::Module>::parse_and_check(&sample.source);
        assert_eq!(checked.diagnostics, expected.diagnostics, "{}", sample.name);
        let loaded = checked.module.unwrap();
        assert_eq!(loaded.to_string(), compiled.to_string(), "{}", sample.name);
        for (ours, theirs) in loaded.instructions().zip(compiled.instructions()) {
            assert!(matches!(ours.instruction, Extended::Loaded(_)));
            assert_eq!(meaning(ours.instruction.view()), meaning(theirs.instruction.view()));
        }
    }
}
