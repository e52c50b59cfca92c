//! Documents, extraction and reflection, with instructions that no form knows.

mod extraction;
mod layout;
mod names;
mod reflection;
mod renaming;

use ptx_core::{EditError, InstructionStatement, UntypedInstruction};

type Document = ptx_core::Document<UntypedInstruction>;
type Editor<'a> = ptx_core::Editor<'a, UntypedInstruction>;
type Module = ptx_core::Module<UntypedInstruction>;

const HEADER: &str = ".version 8.0\n.target sm_80\n";

fn document(items: &str) -> Document {
    Document::parse(format!("{HEADER}{items}")).unwrap()
}

fn module(items: &str) -> Module {
    document(items).module().clone()
}

/// The text after the header.
fn items(document: Document) -> String {
    String::from_utf8(document.into_bytes()).unwrap().split_off(HEADER.len())
}

/// Edits `text` at its instruction `here`.
fn edit(
    text: &str,
    change: impl FnOnce(&mut Editor, &InstructionStatement<UntypedInstruction>) -> Result<(), EditError>,
) -> Result<String, EditError> {
    let document = document(text);
    let mut instructions = document.module().instructions();
    let here = instructions.find(|statement| statement.instruction.mnemonic == "here").unwrap();
    let mut editor = document.edit();
    change(&mut editor, here)?;
    editor.finish().map(items)
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(outcome: Result<T, impl std::error::Error>, part: &str) {
    let message = outcome.unwrap_err().to_string();
    assert!(message.contains(part), "{message}");
}
