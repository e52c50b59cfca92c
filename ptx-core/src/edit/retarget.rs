//! Changing the version or the architecture of a module, where its code allows that.

use std::fmt;

use ptx_grammar::collect::{CollectVec, PushEach};

use super::document::Document;
use super::error::{EditError, summarise};
use super::header::rewrite;
use super::layout::{Layout, Style};
use super::obstacles::changes_of_meaning;
use super::splice::{Change, Kind, Splices, old_offset};
use super::targets::{architectures_of, targets};
use super::verify::{drop_known, only_bars_loading, options};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits::MAX_DIAGNOSTICS;
use crate::base::span::Span;
use crate::instruction::set::InstructionSet;
use crate::lex::token::tokens_in;
use crate::tree::header::{Header, TargetEntry};
use crate::tree::module::Module;
use crate::vocabulary::target::{Architecture, Version};

/// The `.version` that [`Document::retarget`] should give a module.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NewVersion {
    /// The present version, or the first that knows the new architecture if that is later.
    #[default]
    Keep,
    /// The lowest version that the code and the architecture allow.
    Lowest,
    /// This version.
    Exactly(Version),
}

/// Why a module cannot have the header that was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RetargetError {
    /// An error for each obstacle, at least one. The spans refer to the unchanged document.
    pub obstacles: Vec<Diagnostic>,
}

impl fmt::Display for RetargetError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        summarise(formatter, self.obstacles.iter())
    }
}

impl std::error::Error for RetargetError {}

impl<I: InstructionSet> Document<I> {
    /// Returns the document with another `.version`, another architecture, or both.
    ///
    /// Nothing else in the text changes. An `architecture` replaces that of every `.target`, in
    /// bodies too.
    ///
    /// # Errors
    ///
    /// The result must pass [`check`](Module::check), stay within the limits of its target, keep its
    /// parameters in place, and compute what it did before. An instruction that the set does not
    /// know may need anything, so it bars a lower version, and an architecture that lacks a feature
    /// of the present one.
    pub fn retarget(
        &self,
        version: NewVersion,
        architecture: Option<Architecture>,
    ) -> Result<Self, RetargetError> {
        let (source, module) = self.scope.enter(|| self.retargeted(version, architecture, true))?;
        let module = module.expect("a text without errors has a tree");
        Ok(Self { source, scope: self.scope.for_version(module.header.version), module })
    }

    /// Returns the text that [`retarget`](Self::retarget) would give, without building its tree.
    pub fn retarget_text(
        &self,
        version: NewVersion,
        architecture: Option<Architecture>,
    ) -> Result<Vec<u8>, RetargetError> {
        Ok(self.scope.enter(|| self.retargeted(version, architecture, false))?.0)
    }

    /// Returns the new text, and on request the tree.
    fn retargeted(
        &self,
        version: NewVersion,
        architecture: Option<Architecture>,
        wants_tree: bool,
    ) -> Result<(Vec<u8>, Option<Module<I>>), RetargetError> {
        let module = self.module();
        let architectures: Vec<_> = match architecture {
            Some(architecture) => vec![architecture],
            None => targets(module).flat_map(architectures_of).collect_vec(),
        };
        let first = architectures.iter().filter_map(|each| each.first_version()).max();
        let at_least_first = |version: Version| first.map_or(version, |first| first.max(version));
        let version = match version {
            NewVersion::Keep => at_least_first(module.header.version),
            NewVersion::Exactly(version) => version,
            // An architecture that is newer than this library tells nothing of its first version.
            NewVersion::Lowest if first.is_none() => module.header.version,
            NewVersion::Lowest => {
                let needs = module.requirements();
                at_least_first(
                    needs.newest_feature().map_or(Version::new(1, 0), |it| it.gate.version),
                )
            }
        };

        let refuse = |error: EditError| RetargetError {
            obstacles: vec![Diagnostic::error(Code::Limit, module.header.span, error.to_string())],
        };
        let (source, changes) =
            self.respelt(version, architecture).apply(&self.source).map_err(refuse)?;
        let checked = Module::<I>::check_text_with(&source, &options().with_tree(wants_tree));
        let errors = checked.diagnostics.into_iter().filter(Diagnostic::is_error);
        let errors = errors.map(|error| in_old_text(error, &changes));
        let (mut obstacles, invalid): (Vec<_>, Vec<_>) =
            errors.partition(|it| only_bars_loading(it.code));
        drop_known(&mut obstacles, module);
        obstacles.push_each(invalid.into_iter().chain(changes_of_meaning(
            module,
            version,
            architecture,
        )));
        obstacles.sort_by_key(|obstacle| obstacle.span.start());
        obstacles.truncate(MAX_DIAGNOSTICS);
        match obstacles.is_empty() {
            true => Ok((source, checked.module)),
            false => Err(RetargetError { obstacles }),
        }
    }

    /// Returns the splices that write `version`, and any `architecture` in each `.target`.
    fn respelt(&self, version: Version, architecture: Option<Architecture>) -> Splices {
        let mut layout = Layout { source: &self.source, splices: Splices::default() };
        let old = &self.module.header;
        rewrite(&mut layout, old, &Header { version, ..old.clone() }, Style::default());
        let Some(new) = architecture else { return layout.splices };
        for target in targets(&self.module) {
            let words =
                tokens_in(&self.source, target.span).skip(1).filter(|(word, _)| *word != b",");
            for (entry, (_, span)) in target.entries.iter().zip(words) {
                if matches!(*entry, TargetEntry::Architecture(old) if old != new) {
                    layout.splices.replace(span.range(), Kind::Respelling, new.to_string());
                }
            }
        }
        layout.splices
    }
}

/// Moves an error from the text with the new header to the same words of the old text.
fn in_old_text(error: Diagnostic, changes: &[Change]) -> Diagnostic {
    let old_span =
        |span: Span| Span::new(old_offset(changes, span.start()), old_offset(changes, span.end()));
    let mut moved = Diagnostic::error(error.code, old_span(error.span), error.message);
    moved.help = error.help;
    // The notes of a gate point at the header, which the old text spells otherwise.
    if !matches!(error.code, Code::NeedsVersion | Code::NeedsTarget | Code::RemovedFeature) {
        for note in error.notes {
            moved = moved.with_note(old_span(note.span), note.message);
        }
    }
    moved
}
