//! Which warnings are dropped, and which count as errors.

use std::fmt;

use crate::base::diagnostic::{Code, Diagnostic, Severity, UnknownCode};

/// The codes whose warnings are dropped, and those whose warnings become errors.
///
/// A level never changes an error. Denying a lint also turns it on.
///
/// ```
/// use ptx_core::check::{CheckOptions, LintLevels};
/// use ptx_core::{Code, Module, UntypedInstruction};
///
/// let text = "\u{feff}.version 8.0 .target sm_80";
/// let strict = CheckOptions::default().with_levels(LintLevels::new().deny(Code::Encoding));
/// assert!(!Module::<UntypedInstruction>::check_text_with(text, &strict).is_valid());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct LintLevels {
    // Each of these has a bit for each code.
    allowed: u128,
    denied: u128,
    denies_warnings: bool,
}

const _: () = assert!(Code::ALL.len() <= u128::BITS as usize);

const fn bit(code: Code) -> u128 {
    1 << code as u32
}

impl LintLevels {
    /// Returns levels that change nothing.
    pub const fn new() -> Self {
        Self { allowed: 0, denied: 0, denies_warnings: false }
    }

    /// Parses lists of codes to allow and to deny. In `denied`, `warnings` means all that are not allowed.
    pub fn parse<T: AsRef<str>>(allowed: &[T], denied: &[T]) -> Result<Self, LevelError> {
        let mut levels = Self::new();
        for word in allowed {
            levels = levels.allow(word.as_ref().parse().map_err(LevelError::Unknown)?);
        }
        for word in denied {
            levels = match word.as_ref().parse() {
                Ok(code) if levels.allows(code) => return Err(LevelError::Conflict(code)),
                Ok(code) => levels.deny(code),
                Err(_) if word.as_ref() == "warnings" => levels.deny_warnings(),
                Err(unknown) => return Err(LevelError::Unknown(unknown)),
            };
        }
        Ok(levels)
    }

    /// Drops the warnings with `code`.
    pub const fn allow(self, code: Code) -> Self {
        Self { allowed: self.allowed | bit(code), denied: self.denied & !bit(code), ..self }
    }

    /// Makes errors of the warnings with `code`.
    pub const fn deny(self, code: Code) -> Self {
        Self { allowed: self.allowed & !bit(code), denied: self.denied | bit(code), ..self }
    }

    /// Makes errors of all warnings that are not allowed. It turns no lint on.
    pub const fn deny_warnings(self) -> Self {
        Self { denies_warnings: true, ..self }
    }

    pub(crate) fn allows(self, code: Code) -> bool {
        self.allowed & bit(code) != 0
    }

    pub(crate) fn denies(self, code: Code) -> bool {
        self.turns_on(code) || (self.denies_warnings && !self.allows(code))
    }

    /// Whether the lint with `code` is asked for by name.
    pub(crate) fn turns_on(self, code: Code) -> bool {
        self.denied & bit(code) != 0
    }

    pub(crate) fn turns_a_lint_on(self) -> bool {
        self.denied != 0 && Code::ALL.iter().any(|&code| code.is_lint() && self.turns_on(code))
    }

    /// Drops the warnings that are allowed, and makes errors of those that are denied.
    pub(crate) fn apply(self, diagnostics: &mut Vec<Diagnostic>) {
        diagnostics.retain(|each| each.is_error() || !self.allows(each.code));
        for denied in diagnostics.iter_mut().filter(|each| self.denies(each.code)) {
            denied.severity = Severity::Error;
        }
    }
}

/// Why [`LintLevels::parse`] refused its lists.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LevelError {
    /// A word is no code.
    Unknown(UnknownCode),
    /// Both lists have this code.
    Conflict(Code),
}

impl fmt::Display for LevelError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown(unknown) => unknown.fmt(formatter),
            Self::Conflict(code) => write!(formatter, "`{code}` is both allowed and denied"),
        }
    }
}

impl std::error::Error for LevelError {}
