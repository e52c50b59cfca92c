//! Why an edit is refused.

use crate::base::error::PtxParseError;
use crate::base::suggest::quoted;
use crate::symbols::mentions::TooManyTargets;
use crate::symbols::resolved::resolver::ResolveError;

/// Why an edit is refused. Lines are those of the document before the edit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// The new code is not PTX that may stand there.
    #[error("in the new code: {0}")]
    Parse(#[from] PtxParseError),
    /// The anchor is a copy, is built by hand, or belongs to another document.
    #[error(
        "this node is not in the document: pass a reference into its `module()`, or an id resolved from that"
    )]
    ForeignNode,
    /// The edit makes no sense for that node.
    #[error("line {line}: {reason}")]
    #[non_exhaustive]
    Unsuitable {
        /// What would be needed.
        reason: &'static str,
        /// The node's line.
        line: usize,
    },
    /// An edit touches what another one replaces or removes.
    #[error("line {line}: another edit replaces or removes this text")]
    #[non_exhaustive]
    Overlap {
        /// The line of the later one.
        line: usize,
    },
    /// A name would be declared twice in one scope.
    #[error(
        "line {line}: {} would be declared twice; choose another name, or put new code in braces",
        quoted(.name)
    )]
    #[non_exhaustive]
    Clash {
        /// The name.
        name: String,
        /// The line of the second declaration, or where it would go.
        line: usize,
    },
    /// A name that is in use would come to mean something else.
    #[error("line {line}: {} would no longer refer to the same declaration", quoted(.name))]
    #[non_exhaustive]
    Capture {
        /// The name, as it is written after the edit.
        name: String,
        /// The line of the use.
        line: usize,
    },
    /// A name that is in use would lose its declaration.
    #[error("line {line}: {} is used here, and would not be declared", quoted(.name))]
    #[non_exhaustive]
    StillUsed {
        /// The name.
        name: String,
        /// The line of the use.
        line: usize,
    },
    /// A declaration would take the name of a special register, or give one up.
    #[error(
        "line {line}: {} covers a special register, which ptxas reads whatever is declared",
        quoted(.name)
    )]
    #[non_exhaustive]
    Reserved {
        /// The name, or the prefix of a range.
        name: String,
        /// The line of the declaration, or where it would go.
        line: usize,
    },
    /// The new header does not allow some of the old code, or would change what it computes.
    #[error("line {line}: with the new header, {message}")]
    #[non_exhaustive]
    Header {
        /// The first obstacle.
        message: String,
        /// Its line.
        line: usize,
    },
    /// The module is past a limit of the analysis that the edit needs.
    #[error(transparent)]
    Resolve(#[from] ResolveError),
    /// A register cannot be renamed when the target has the option `debug`.
    #[error(
        "cannot rename the register {}: the target has `debug`, so the DWARF data spells the names of registers as bytes, and ptxas reads them",
        quoted(.name)
    )]
    #[non_exhaustive]
    DebugRegister {
        /// The register.
        name: String,
    },
    /// The module is past [`MAX_LISTED_BYTES`](crate::limits::MAX_LISTED_BYTES).
    #[error("{}", TooManyTargets::message())]
    TooManyTargets,
}

impl EditError {
    /// Returns the line of the unchanged document at which the edit was refused, if it has one.
    pub fn line(&self) -> Option<usize> {
        match *self {
            Self::Unsuitable { line, .. }
            | Self::Overlap { line }
            | Self::Clash { line, .. }
            | Self::Capture { line, .. }
            | Self::StillUsed { line, .. }
            | Self::Reserved { line, .. }
            | Self::Header { line, .. } => Some(line),
            _ => None,
        }
    }
}

impl From<TooManyTargets> for EditError {
    fn from(_: TooManyTargets) -> Self {
        Self::TooManyTargets
    }
}

/// The line of `source` that `offset` is in.
pub(super) fn line_at(source: &[u8], offset: usize) -> usize {
    crate::base::span::Span::new(offset, offset).line_and_column(source).0
}
