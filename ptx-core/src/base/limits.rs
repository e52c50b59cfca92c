//! The limits past which input is refused.

/// The longest PTX text, in bytes.
pub const MAX_TEXT_BYTES: usize = 1 << 30;

/// The longest JSON text that a module is read from, in bytes.
pub const MAX_JSON_BYTES: usize = 1 << 30;

/// The deepest nesting of blocks inside a body, of parentheses, and of initialiser braces.
pub const MAX_NESTING: usize = 256;

/// The most diagnostics that one check reports.
pub const MAX_DIAGNOSTICS: usize = 100;

/// The most bytes that the ranges in a module's lists of targets, such as `case<3>`, may come to
/// when their names are written out. Parsing and printing never write them out.
pub const MAX_LISTED_BYTES: usize = 1 << 23;
