//! The module language as text and as JSON.

pub(crate) mod parse;
pub(crate) mod print;
pub(crate) mod stored;
