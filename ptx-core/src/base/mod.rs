//! Spans, limits and diagnostics, which know nothing of the language.

pub(crate) mod diagnostic;
pub(crate) mod encoding;
pub(crate) mod error;
pub(crate) mod fix;
pub mod limits;
pub(crate) mod line_index;
pub(crate) mod source_line;
pub(crate) mod span;
pub(crate) mod suggest;
