//! Changing the version or the architecture of a module, where its code allows that.

use foldhash::HashSet;

use super::document::Document;
use super::error::EditError;
use super::header::{architectures_of, respell_header, targets};
use super::splice::{Change, Splices, old_offset};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits::MAX_DIAGNOSTICS;
use crate::base::sorting::sort_by_key;
use crate::base::span::Span;
use crate::base::suggest::quoted;
use crate::instruction::set::InstructionSet;
use crate::tree::module::Module;
use crate::tree::statement::{InstructionStatement, Statement};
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
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", summary(.obstacles.iter()))]
#[non_exhaustive]
pub struct RetargetError {
    /// An error for each obstacle, at least one. The spans refer to the unchanged document.
    pub obstacles: Vec<Diagnostic>,
}

/// Returns the first message, and how many more there are.
pub(super) fn summary<'a>(mut errors: impl ExactSizeIterator<Item = &'a Diagnostic>) -> String {
    let first = errors.next().map_or("", |error| &error.message);
    match errors.len() {
        0 => first.to_owned(),
        others => format!("{first} (and {others} more)"),
    }
}

impl<I: InstructionSet> Document<I> {
    /// Returns the document with another `.version`, another architecture, or both.
    ///
    /// Nothing else in the text changes. An `architecture` replaces that of every `.target`, in
    /// bodies too.
    ///
    /// # Errors
    ///
    /// The result must pass [`check`](Module::check), and compute what it did before. An
    /// instruction that the set does not know may need anything, so it bars a lower version, and an
    /// architecture that lacks a feature of the present one.
    pub fn retarget(
        &self,
        version: NewVersion,
        architecture: Option<Architecture>,
    ) -> Result<Self, RetargetError> {
        let module = self.module();
        let architectures: Vec<_> = match architecture {
            Some(architecture) => vec![architecture],
            None => targets(module).flat_map(architectures_of).collect(),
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

        let mut splices = Splices::default();
        respell_header(&mut splices, self, version, architecture);
        let refuse = |error: EditError| RetargetError {
            obstacles: vec![Diagnostic::error(Code::Limit, module.header.span, error.to_string())],
        };
        let (text, changes) = splices.apply(self.as_bytes()).map_err(refuse)?;
        let checked = Module::<I>::parse_and_check(&text);
        let errors = checked.diagnostics.into_iter().filter(Diagnostic::is_error);
        let mut obstacles: Vec<_> = errors.map(|error| in_old_text(error, &changes)).collect();
        obstacles.extend(unchecked_obstacles(module, version, architecture));
        sort_by_key(&mut obstacles, |obstacle| obstacle.span.start());
        obstacles.truncate(MAX_DIAGNOSTICS);
        match checked.module {
            Some(module) if obstacles.is_empty() => Ok(Self { source: text, module }),
            _ => Err(RetargetError { obstacles }),
        }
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

/// Returns what passes the checks under the new header, and yet may not work as before.
///
/// Each mnemonic is reported once.
pub(super) fn unchecked_obstacles<I: InstructionSet>(
    module: &Module<I>,
    version: Version,
    architecture: Option<Architecture>,
) -> Vec<Diagnostic> {
    let Some(mut old) = module.header.architecture() else { return Vec::new() };
    let (mut obstacles, mut reported) = (Vec::new(), HashSet::default());
    for statement in module.functions().flat_map(|function| function.body.flattened()) {
        let InstructionStatement { instruction, span, .. } = match statement {
            Statement::Instruction(statement) => statement,
            Statement::Target(target) => {
                old = target.architecture().unwrap_or(old);
                continue;
            }
            _ => continue,
        };
        let (view, new) = (instruction.view(), architecture.unwrap_or(old));
        let (code, fault) = if !view.is_known() && version < module.header.version {
            (Code::NeedsVersion, format!("is not known here, so PTX {version} may lack it"))
        } else if !view.is_known() && !new.supports(old) {
            (Code::NeedsTarget, format!("is not known here, so `{new}` may lack it"))
        } else if flushes_by_default(old) != flushes_by_default(new) && may_add_ftz(instruction) {
            let (flushing, keeping) = (old.min(new), old.max(new));
            let fault =
                format!("flushes subnormal numbers on `{flushing}`, but not on `{keeping}`");
            (Code::NeedsTarget, fault + "; write `.ftz` to have both flush them")
        } else {
            continue;
        };
        if obstacles.len() < MAX_DIAGNOSTICS && reported.insert(view.mnemonic()) {
            let message = format!("{} {fault}", quoted(view.mnemonic()));
            obstacles.push(Diagnostic::error(code, *span, message));
        }
    }
    obstacles
}

/// Whether single-precision arithmetic behaves as if it had `.ftz`.
fn flushes_by_default(architecture: Architecture) -> bool {
    architecture.number < 20
}

fn may_add_ftz(instruction: &impl InstructionSet) -> bool {
    let view = instruction.view();
    view.has_modifier(".f32")
        && !view.has_modifier(".ftz")
        && instruction.clone().add_modifier(".ftz").is_ok()
}
