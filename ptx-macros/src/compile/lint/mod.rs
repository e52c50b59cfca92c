//! Stage four: warnings about blocks that compile, but surely do not say what was meant.

mod entries;
mod forms;
mod manual_words;
mod punctuation;
mod rules;
mod variables;

use std::fmt::Display;

use super::entry::{Entry, EntryKind};
use super::error::{Errors, Place, Result};
use super::family::Family;
use super::instances::Space;
use super::notation::Block;

macro_rules! lints {
    ($($variant:ident = $name:ident,)+) => {
        /// A kind of warning. `docs/notation.md` describes each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Lint { $($variant,)+ }

        impl Lint {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant,)+];

            /// Returns the name that `allow` and `deny` take.
            pub(crate) fn name(self) -> &'static str {
                match self { $(Self::$variant => stringify!($name),)+ }
            }
        }
    };
}

lints! {
    MisspeltVariable = misspelt_variable,
    UndefinedVariable = undefined_variable,
    UnusedDefinition = unused_definition,
    RepeatedDefinition = repeated_definition,
    RepeatedForm = repeated_form,
    UnreachableForm = unreachable_form,
    AmbiguousOperands = ambiguous_operands,
    MissingComma = missing_comma,
    MissingSemicolon = missing_semicolon,
    StraySemicolon = stray_semicolon,
    RepeatedModifier = repeated_modifier,
    RepeatedOperand = repeated_operand,
    PastedProse = pasted_prose,
    NoSuchPosition = no_such_position,
    NoSuchShape = no_such_shape,
    NoSuchWidth = no_such_width,
    NoSuchNumber = no_such_number,
    WrongKind = wrong_kind,
    NoSuchTarget = no_such_target,
    NoSuchVersion = no_such_version,
    NeverTrue = never_true,
    NeverMet = never_met,
    NoEffect = no_effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Level {
    Allow,
    Deny,
}

pub(super) struct Warning {
    pub(super) lint: Lint,
    pub(super) at: Place,
    pub(super) message: String,
    pub(super) hint: String,
}

/// The warnings of one block.
pub(super) struct Warnings {
    /// The `allow` and `deny` entries. One without a kind is for all kinds.
    levels: Vec<(Level, Option<Lint>)>,
    found: Vec<Warning>,
}

impl Warnings {
    pub(super) fn new(entries: &[Entry]) -> Self {
        let level = |entry: &Entry| match entry.kind {
            EntryKind::Level(level, lint) => Some((level, lint)),
            _ => None,
        };
        Self { levels: entries.iter().filter_map(level).collect(), found: Vec::new() }
    }

    /// Returns the level that the last entry for this kind sets, or else the last one for all kinds.
    fn level(&self, lint: Lint) -> Option<Level> {
        let last = |wanted| self.levels.iter().rfind(|(_, kind)| *kind == wanted);
        last(Some(lint)).or(last(None)).map(|(level, _)| *level)
    }

    /// Records a warning, unless it is allowed or an earlier one says the same.
    fn add(&mut self, lint: Lint, at: &Place, message: impl Display, hint: impl Display) {
        let message = message.to_string();
        // One definition or one `match` entry mends these in every form, so once is enough.
        let is_said_once = matches!(lint, Lint::UndefinedVariable | Lint::AmbiguousOperands);
        let is_same = |other: &Warning| {
            other.message == message && (is_said_once || other.at.extent() == at.extent())
        };
        if self.level(lint) != Some(Level::Allow) && !self.found.iter().any(is_same) {
            self.found.push(Warning { lint, at: at.clone(), message, hint: hint.to_string() });
        }
    }

    /// Returns the warnings, or errors for those that are denied.
    pub(super) fn finish(self) -> Result<Vec<Warning>> {
        let mut errors = Errors::default();
        for Warning { lint, at, message, hint } in &self.found {
            if self.level(*lint) == Some(Level::Deny) {
                let note = format!("`allow {};` in the `where` block accepts this", lint.name());
                errors.push(at.hinted(message, format_args!("{hint}\nnote: {note}")));
            }
        }
        errors.finish().map(|()| self.found)
    }
}

/// Looks for slips in the block as it is written.
pub(super) fn notation(block: &Block, warnings: &mut Warnings) {
    variables::check(block, warnings);
    punctuation::check(block, warnings);
}

/// Looks for forms and entries that cannot do what they say.
pub(super) fn family<'a>(family: &'a Family, spaces: &[Space<'a>], warnings: &mut Warnings) {
    forms::check(spaces, warnings);
    // An entry with a word at fault would draw a second warning, for never applying.
    let is_sound: Vec<bool> = (0..family.rules.len())
        .map(|rule| entries::check(&family.rules[rule], rule, spaces, warnings))
        .collect();
    rules::check(&is_sound, spaces, warnings);
}
