//! What a comparison finds.

use std::fmt;

/// One kernel, function, variable or other part of a module that differs between two builds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Change {
    /// Whether it was added, removed or changed.
    pub status: Status,
    /// The kind of part.
    pub subject: Subject,
    /// Its name. The header and the directives have an empty one.
    pub name: String,
    /// The lines that differ. At each place, the removed ones come before the added ones.
    pub lines: Vec<ChangedLine>,
}

/// What has become of a part of a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// Only the new build has it.
    Added,
    /// Only the old build has it.
    Removed,
    /// Both have it, and they differ.
    Changed,
}

/// A kind of part of a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Subject {
    /// The version, the targets and the address size.
    Header,
    /// An `.entry`.
    Kernel,
    /// A `.func`, or its prototype if the module has no body for it.
    Function,
    /// A variable outside any function.
    Variable,
    /// All aliases, pragmas and metadata outside any function.
    Directives,
}

/// A statement, a parameter or a directive that only one of the builds has.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ChangedLine {
    /// Whether it is the new build that has it.
    pub is_added: bool,
    /// Its line in that build's text, counted from 1.
    pub line: usize,
    /// Its canonical text, with that build's names.
    pub text: String,
}

impl Status {
    /// Returns the variant's name in snake case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Changed => "changed",
        }
    }
}

impl Subject {
    /// Returns the variant's name in snake case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Header => "header",
            Self::Kernel => "kernel",
            Self::Function => "function",
            Self::Variable => "variable",
            Self::Directives => "directives",
        }
    }
}

/// Writes a heading such as `changed kernel k`, and under it the lines of a part that both builds have.
impl fmt::Display for Change {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let space = if self.name.is_empty() { "" } else { " " };
        write!(formatter, "{} {}{space}{}", self.status.name(), self.subject.name(), self.name)?;
        if self.status == Status::Changed || self.subject == Subject::Directives {
            self.lines.iter().try_for_each(|line| write!(formatter, "\n{line}"))?;
        }
        Ok(())
    }
}

impl fmt::Display for ChangedLine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{}{:>6}  {}",
            if self.is_added { '+' } else { '-' },
            self.line,
            self.text
        )
    }
}
