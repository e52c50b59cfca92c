//! Finding and changing the directives of the header, and `.target` in bodies.

use foldhash::HashSet;

use super::document::Document;
use super::editor::Editor;
use super::error::{EditError, line_at};
use super::layout::{Layout, Style};
use super::retarget::unchecked_obstacles;
use super::snippet::Snippet;
use super::splice::{Change, Kind, Splices, old_offset};
use crate::base::diagnostic::Diagnostic;
use crate::base::span::Span;
use crate::instruction::set::InstructionSet;
use crate::lex::token::tokens_in;
use crate::tree::function::Function;
use crate::tree::header::{Header, Target, TargetEntry};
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

impl<I: InstructionSet> Editor<'_, I> {
    /// Changes the version, the targets and the address size to those of `header`.
    ///
    /// [`finish`](Self::finish) refuses a header under which the old code fails
    /// [`check`](Module::check) in a new way, or would flush other subnormal numbers. A `.target`
    /// in a body stays. To change nothing but the header, [`Document::retarget`] tells more.
    pub fn set_header(&mut self, header: Header) -> Result<(), EditError> {
        Module::<I>::new(header.clone()).to_string().parse::<Module<I>>()?;
        self.header = Some(header);
        Ok(())
    }
}

/// Rewrites the directives in which `new` differs from `old`.
pub(super) fn rewrite(layout: &mut Layout<'_>, old: &Header, new: &Header, style: Style<'_>) {
    if new.version != old.version {
        respell_value(
            &mut layout.splices,
            layout.source,
            old.version_span,
            new.version.to_string(),
        );
    }
    if new.targets != old.targets {
        let mut text = Vec::from_iter(new.targets.iter().map(Target::to_string)).join("\n");
        for target in &old.targets {
            let code = Snippet::trusted(std::mem::take(&mut text));
            layout.replace(target.span, Kind::Respelling, style, &code);
        }
    }
    if new.address_size != old.address_size {
        let text = new.address_size.map(|size| format!(".address_size {}", size.bits()));
        let code = Snippet::trusted(text.unwrap_or_default());
        match old.address_size {
            Some(_) => layout.replace(old.address_size_span, Kind::Respelling, style, &code),
            None => layout.insert_after(old.span.end(), Kind::Declarations, style, &code),
        }
    }
}

/// Refuses the header of `edited` for an error in it or in the kept code that `original` did not have.
pub(super) fn verify<I: InstructionSet>(
    original: &Document<I>,
    edited: &Document<I>,
    changes: &[Change],
) -> Result<(), EditError> {
    let errors = |it: &Document<I>| it.module.check().into_iter().filter(Diagnostic::is_error);
    let known = HashSet::from_iter(errors(original).map(|error| (error.code, error.span.start())));
    let header = &edited.module.header;
    let is_in_new_code = |offset| {
        let next = changes.get(changes.partition_point(|change| change.new.end <= offset));
        offset >= header.span.end() && next.is_some_and(|change| change.new.contains(&offset))
    };
    let kept = errors(edited).filter(|error| !is_in_new_code(error.span.start()));
    let placed = kept.map(|error| (old_offset(changes, error.span.start()), error));
    let unchecked = unchecked_obstacles(&original.module, header.version, header.architecture());
    let mut obstacles = placed
        .filter(|(offset, error)| !known.contains(&(error.code, *offset)))
        .chain(unchecked.into_iter().map(|error| (error.span.start(), error)));
    obstacles.next().map_or(Ok(()), |(offset, error)| {
        Err(EditError::Header { message: error.message, line: line_at(&original.source, offset) })
    })
}
