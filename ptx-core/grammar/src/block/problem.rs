//! The errors and warnings of one block.

use std::fmt::{self, Display};

use crate::suggest::nearest;

pub(super) type Result<T> = std::result::Result<T, Problem>;

/// A range of bytes in the block's text. An empty one stands for the block as a whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub start: usize,
    pub end: usize,
}

impl Place {
    pub(super) fn through(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    pub(super) fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    pub(super) fn error(self, message: impl Display) -> Problem {
        Problem { at: self, message: message.to_string(), hint: None, lint: None }
    }

    pub(super) fn over_limit(self, limit: usize, things: &str) -> Problem {
        self.hinted(format!("a block has at most {limit} {things}"), "split it into several")
    }

    pub(super) fn hinted(self, message: impl Display, hint: impl Display) -> Problem {
        Problem { hint: Some(hint.to_string()), ..self.error(message) }
    }
}

/// An error or a warning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub at: Place,
    pub message: String,
    pub hint: Option<String>,
    /// The kind of a warning, also where a `deny` entry has made it an error.
    pub lint: Option<Lint>,
}

impl Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)?;
        self.hint.iter().try_for_each(|hint| write!(formatter, "\nhelp: {hint}"))
    }
}

macro_rules! lints {
    ($($variant:ident = $name:ident,)+) => {
        /// A kind of warning. `docs/notation.md` describes each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Lint { $($variant,)+ }

        impl Lint {
            pub const ALL: &[Self] = &[$(Self::$variant,)+];

            /// Returns the name that `allow` and `deny` take.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => stringify!($name),)+ }
            }
        }
    };
}

lints! {
    MisspeltVariable = misspelt_variable,
    MisspeltWord = misspelt_word,
    UndefinedVariable = undefined_variable,
    UnusedDefinition = unused_definition,
    RepeatedDefinition = repeated_definition,
    RepeatedForm = repeated_form,
    UnreachableForm = unreachable_form,
    AmbiguousOperands = ambiguous_operands,
    MissingComma = missing_comma,
    StrayComma = stray_comma,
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
    UnwrittenResult = unwritten_result,
    NeverTrue = never_true,
    NeverMet = never_met,
    NoEffect = no_effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Level {
    Allow,
    Deny,
}

#[derive(Default)]
pub(super) struct Problems {
    pub(super) errors: Vec<Problem>,
    warnings: Vec<Problem>,
    /// The `allow` and `deny` entries. One without a kind is for all kinds.
    pub(super) levels: Vec<(Level, Option<Lint>)>,
}

impl Problems {
    /// Records the error of `result`, unless it is known: the entries of an `if` block share theirs.
    pub(super) fn keep<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| add_new(&mut self.errors, [error])).ok()
    }

    /// Records a warning, unless an earlier one says the same.
    pub(super) fn warn(
        &mut self,
        lint: Lint,
        at: Place,
        message: impl Display,
        hint: impl Display,
    ) {
        let warning = Problem { lint: Some(lint), ..at.hinted(message, hint) };
        // One definition or one `match` entry mends these in every form, so once is enough.
        let is_said_once = matches!(lint, Lint::UndefinedVariable | Lint::AmbiguousOperands);
        let is_same =
            |other: &Problem| other.message == warning.message && (is_said_once || other.at == at);
        if !self.warnings.iter().any(is_same) {
            self.warnings.push(warning);
        }
    }

    /// Returns the warnings that are not allowed, or those that are denied as errors.
    pub(super) fn finish(mut self) -> std::result::Result<Vec<Problem>, Vec<Problem>> {
        // The last entry for a kind decides, or else the last one for all kinds.
        let last = |wanted| self.levels.iter().rfind(|(_, kind)| *kind == wanted);
        let level = |warning: &Problem| last(warning.lint).or(last(None)).map(|entry| entry.0);
        self.warnings.retain(|warning| level(warning) != Some(Level::Allow));
        let (denied, warnings): (Vec<_>, _) =
            self.warnings.into_iter().partition(|warning| level(warning).is_some());
        if denied.is_empty() { Ok(warnings) } else { Err(denied) }
    }
}

/// Appends the items that `all` lacks.
pub(super) fn add_new<T: PartialEq>(all: &mut Vec<T>, more: impl IntoIterator<Item = T>) {
    for item in more {
        if !all.contains(&item) {
            all.push(item);
        }
    }
}

/// Suggests the nearest of `known`, or else lists them.
pub(super) fn suggestion(word: &str, mut known: Vec<&str>) -> String {
    const LONGEST_LIST: usize = 30;
    known.sort_unstable();
    known.dedup();
    let rest = if known.len() > LONGEST_LIST { " and more" } else { "" };
    match nearest(word, known.iter().copied()).filter(|_| word.len() > 2) {
        Some(near) => format!("did you mean `{near}`?"),
        None if known.is_empty() => "there is none to choose from".to_owned(),
        None => {
            format!("choose from `{}`{rest}", known[..known.len().min(LONGEST_LIST)].join("`, `"))
        }
    }
}
