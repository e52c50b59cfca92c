//! Analysing and rewriting real modules. `PTX_CORPUS` may name another folder of compiler output.

mod building;
mod carry;
mod changes;
mod diffs;
mod divergence;
mod documents;
mod effects;
mod examples;
mod extraction;
mod insertions;
mod linking;
mod neighbours;
mod passes;
mod random_edits;
mod reflection;
mod signatures;

use ptx_instructions::{Document, EditError, Editor, InstructionStatement, Module, parse_ptx};
use ptx_workspace::corpus::Sample;
use ptx_workspace::{data, ptxas};

#[track_caller]
fn assert_valid(module: &Module, name: &str) {
    let errors = Vec::from_iter(module.check().into_iter().filter(|each| each.is_error()));
    assert!(errors.is_empty(), "{name}: {errors:?}");
}

/// The cubin of `text`, which is made from `sample`.
#[track_caller]
fn assembled(text: impl AsRef<[u8]>, sample: &Sample) -> Vec<u8> {
    let cubin = ptxas::assemble(text, &sample.arguments);
    cubin.unwrap_or_else(|messages| panic!("{}: {messages}", sample.name))
}

const HEADER: &str = ".version 8.8\n.target sm_90\n.address_size 64\n";

/// Returns a document with `items`, and then a kernel `k` with the usual registers and `body`.
fn document(items: &str, body: &str) -> Document {
    let registers = ".reg .pred p, q;\n.reg .b32 a, b, c;\n.reg .b64 m;";
    Document::parse(format!("{HEADER}{items}\n.entry k()\n{{\n{registers}\n{body}\n}}\n")).unwrap()
}

/// Reads a module of `tests/data`, given its path without the extension.
fn sample(path: &str) -> Document {
    Document::parse(std::fs::read(data(&format!("{path}.ptx"))).unwrap()).unwrap()
}

/// Asserts that `outcome` is a refusal whose message has `part`.
#[track_caller]
fn assert_refused<T: std::fmt::Debug>(outcome: Result<T, impl std::error::Error>, part: &str) {
    let message = outcome.unwrap_err().to_string();
    assert!(message.contains(part), "{message}");
}

/// Returns the first instruction whose text has `part`.
#[track_caller]
fn instruction<'a>(document: &'a Document, part: &str) -> &'a InstructionStatement {
    document.module().instructions().find(|found| found.to_string().contains(part)).unwrap()
}

/// Makes some edits. A result must be valid, and must assemble where `PTXAS` is set.
#[track_caller]
fn edited<'a>(
    document: &'a Document,
    edit: impl FnOnce(&mut Editor<'a>) -> Result<(), EditError>,
) -> Result<Document, EditError> {
    let mut editor = document.edit();
    edit(&mut editor)?;
    let edited = editor.finish()?;
    assert_valid(edited.module(), &format!("{edited:?}"));
    if std::env::var_os("PTXAS").is_some() {
        let assembled = ptxas::assemble(edited.as_bytes(), "-arch=sm_90");
        assembled.unwrap_or_else(|messages| panic!("{messages} in {edited:?}"));
    }
    Ok(edited)
}

/// Asserts that the statements of `k` after its registers are `expected`. `N` stands for a new name.
#[track_caller]
fn assert_code(document: &Document, expected: &str) {
    let code = |module: &Module| {
        let statements = module.function("k").unwrap().body.statements.iter();
        let lines = statements.map(ToString::to_string).filter(|line| !line.contains(".reg"));
        let text = Vec::from_iter(lines).join(" ");
        let text = text.replace("%fresh0_", "N").replace("$fresh0_", "N");
        Vec::from_iter(text.split_whitespace()).join(" ")
    };
    let expected = parse_ptx(format!("{HEADER}.entry k {{ {expected} }}")).unwrap();
    assert_eq!(code(document.module()), code(&expected));
}
