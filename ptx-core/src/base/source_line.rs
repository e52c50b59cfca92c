//! Places in the source code that a text was compiled from.

use std::borrow::Cow;
use std::fmt;

/// A line of the source code that PTX was compiled from. It displays as `FILE:LINE:COLUMN`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SourceLine<'a> {
    /// The file's path, as the compiler knew it.
    pub file: Cow<'a, str>,
    /// The line, counted from 1.
    pub line: u32,
    /// The column, or 0 if the compiler gave none.
    pub column: u32,
    /// The name of the function that has the line, if that was inlined. It may be mangled.
    pub function: Option<Cow<'a, str>>,
}

impl SourceLine<'_> {
    /// Returns a copy that borrows nothing.
    pub fn into_owned(self) -> SourceLine<'static> {
        let owned = |text: Cow<'_, str>| Cow::Owned(text.into_owned());
        let Self { file, line, column, function } = self;
        SourceLine { file: owned(file), line, column, function: function.map(owned) }
    }
}

impl fmt::Display for SourceLine<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.column {
            0 => write!(formatter, "{}:{}", self.file, self.line),
            column => write!(formatter, "{}:{}:{column}", self.file, self.line),
        }
    }
}
