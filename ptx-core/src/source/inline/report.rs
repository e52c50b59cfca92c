//! What the check of a source file finds.

use std::fmt;

use crate::base::diagnostic::Diagnostic;
use crate::base::span::Span;
use crate::check::requirements::Requirements;

/// The `asm` statements of one source file, and their mistakes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SourceReport {
    /// Every statement in the order of the file, skipped ones included.
    pub statements: Vec<InlineStatement>,
    /// The errors and warnings in the order of the file, at most
    /// [`MAX_DIAGNOSTICS`](crate::limits::MAX_DIAGNOSTICS).
    pub diagnostics: Vec<Diagnostic>,
    /// Whether the file was read to its end. If not, an error says why.
    pub is_complete: bool,
}

impl SourceReport {
    /// Whether there is no error. There may be warnings.
    pub fn is_valid(&self) -> bool {
        !self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// One `asm` statement, or one use of a statement in a macro.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct InlineStatement {
    /// Its place, from the keyword to the closing parenthesis, or that of the macro's use.
    pub span: Span,
    /// The joined contents of its strings, with `…` for text that only the compiler knows.
    ///
    /// If an `#if` gives it several readings, this and what follows describe the likeliest.
    pub text: String,
    /// How much of it was checked.
    pub coverage: Coverage,
    /// Whether a build for the target may leave it out. With no target, that means a build for any GPU.
    pub is_conditional: bool,
    /// Whether the compiler must keep it: it is `volatile`, has no output, or in Rust is not `pure`.
    pub is_volatile: bool,
    /// Whether it has the clobber `memory`, or in Rust neither `nomem` nor `readonly`.
    pub clobbers_memory: bool,
    /// The version and targets that the checked part needs. The spans of its demands are in the
    /// file. A statement that is skipped or has a syntax error has none.
    pub requirements: Option<Requirements>,
}

/// How much of an [`InlineStatement`] was checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Coverage {
    /// All of it.
    Whole,
    /// Those of its instructions whose text is known.
    Partial(SkipReason),
    /// None of its instructions.
    Skipped(SkipReason),
}

impl Coverage {
    /// Returns why some or all of the statement was not checked.
    pub fn reason(self) -> Option<SkipReason> {
        match self {
            Self::Whole => None,
            Self::Partial(reason) | Self::Skipped(reason) => Some(reason),
        }
    }

    /// Returns `whole`, `partial` or `skipped`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Whole => "whole",
            Self::Partial(_) => "partial",
            Self::Skipped(_) => "skipped",
        }
    }
}

/// Why text in an `asm` statement was not checked. It displays as a phrase for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SkipReason {
    /// It is for another processor, such as the host's.
    NotPtx,
    /// A macro that the file does not define supplies text or operands.
    Macro,
    /// The value of an operand becomes text, or a part of a word.
    TextOperand,
    /// It has too many readings under `#if`, or a wrong one that no build may choose.
    SplitByIf,
    /// It is under `#if 0`.
    Disabled,
    /// It declares things outside any function.
    FileScope,
    /// Its closing parenthesis was not found.
    Incomplete,
    /// One of its operands or placeholders is wrong, and is reported.
    InvalidOperand,
}

impl SkipReason {
    /// Returns a stable name, such as `text-operand`.
    pub fn as_str(self) -> &'static str {
        self.name_and_phrase().0
    }

    fn name_and_phrase(self) -> (&'static str, &'static str) {
        match self {
            Self::NotPtx => ("not-ptx", "it is assembly for another processor"),
            Self::Macro => ("macro", "a macro builds its text or its operands"),
            Self::TextOperand => ("text-operand", "an operand supplies a part of its text"),
            Self::SplitByIf => ("split-by-if", "`#if` splits it"),
            Self::Disabled => ("disabled", "it is under `#if 0`"),
            Self::FileScope => ("file-scope", "it stands outside any function"),
            Self::Incomplete => ("incomplete", "its closing parenthesis is missing"),
            Self::InvalidOperand => ("invalid-operand", "an operand is wrong"),
        }
    }
}

impl fmt::Display for SkipReason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name_and_phrase().1)
    }
}
