//! Finding and respelling the words of `.version` and `.target`.

use super::document::Document;
use super::splice::{Kind, Splices};
use crate::base::span::Span;
use crate::instruction::set::InstructionSet;
use crate::lex::token::tokens_in;
use crate::tree::function::Function;
use crate::tree::header::{Target, TargetEntry};
use crate::tree::module::Module;
use crate::tree::statement::Statement;
use crate::vocabulary::target::{Architecture, Version};

/// Returns every `.target` directive of a module: those of the header, then those in bodies.
pub(super) fn targets<I>(module: &Module<I>) -> impl Iterator<Item = &Target> {
    module.header.targets.iter().chain(module.functions().flat_map(targets_in))
}

/// Returns the `.target` directives in the body of `function`. Each holds for the rest of the module.
pub(super) fn targets_in<I>(function: &Function<I>) -> impl Iterator<Item = &Target> {
    function.body.flattened().filter_map(|statement| match statement {
        Statement::Target(target) => Some(target),
        _ => None,
    })
}

pub(super) fn architectures_of(target: &Target) -> impl Iterator<Item = Architecture> {
    target.entries.iter().filter_map(|entry| match entry {
        TargetEntry::Architecture(architecture) => Some(*architecture),
        TargetEntry::Option(_) => None,
    })
}

/// Returns each entry of `target` with the place of its word.
fn placed_entries<'a>(
    source: &'a [u8],
    target: &'a Target,
) -> impl Iterator<Item = (TargetEntry, Span)> {
    let words = tokens_in(source, target.span).skip(1).filter(|(token, _)| *token != b",");
    target.entries.iter().copied().zip(words.map(|(_, span)| span))
}

/// Replaces the value after the keyword of a directive such as `.version 8.0`.
fn respell_value(splices: &mut Splices, source: &[u8], directive: Span, value: String) {
    if let Some((_, first)) = tokens_in(source, directive).nth(1) {
        splices.replace(first.start()..directive.end(), Kind::Respelling, value);
    }
}

/// Writes `version`, and any `architecture` in place of each one that a `.target` names.
pub(super) fn respell_header<I: InstructionSet>(
    splices: &mut Splices,
    document: &Document<I>,
    version: Version,
    architecture: Option<Architecture>,
) {
    let (source, module) = (document.as_bytes(), document.module());
    if version != module.header.version {
        respell_value(splices, source, module.header.version_span, version.to_string());
    }
    let Some(new) = architecture else { return };
    for (entry, span) in targets(module).flat_map(|target| placed_entries(source, target)) {
        if matches!(entry, TargetEntry::Architecture(old) if old != new) {
            splices.replace(span.range(), Kind::Respelling, new.to_string());
        }
    }
}
