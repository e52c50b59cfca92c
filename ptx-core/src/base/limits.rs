//! The limits past which input is refused.

/// The longest PTX text, in bytes.
pub const MAX_TEXT_BYTES: usize = 1 << 30;

/// The longest JSON text that a module is read from, in bytes.
pub const MAX_JSON_BYTES: usize = 1 << 30;

/// The deepest nesting of blocks inside a body, of parentheses, and of initialiser braces.
pub const MAX_NESTING: usize = 256;

/// The largest allocation, array or variable that a kernel can be run on, in bytes.
pub const MAX_ALLOCATION_BYTES: u64 = (1 << 32) - 256;

/// The largest stack of a thread that is run, in bytes. It is also the most that a GPU allows.
pub const MAX_STACK_BYTES: usize = 512 << 10;

/// The most bytes that one launch may print.
pub const MAX_PRINTED_BYTES: usize = 64 << 20;

/// The most diagnostics that one check reports.
pub const MAX_DIAGNOSTICS: usize = 100;

/// The most bytes that the ranges in a module's lists of targets, such as `case<3>`, may come to
/// when their names are written out. Parsing and printing never write them out.
pub const MAX_LISTED_BYTES: usize = 1 << 23;

/// The most control-flow edges that a module may imply, without a branch for each, and still be resolved.
///
/// A `brx.idx` counts the entries of its table, a branch to an undeclared target all the labels of
/// its function, and a return its function's `.reg` results after the first.
pub const MAX_IMPLIED_EDGES: usize = 1 << 22;

/// The most steps that adding up the memory of all kernels through their calls may take.
///
/// Each function, variable and use of one allows 16 more. This is also the most callees that a
/// module's `info` lists.
pub const MAX_CALL_STEPS: usize = 1 << 22;

/// The longest Syntax block that is loaded at run time, in bytes.
pub const MAX_BLOCK_BYTES: usize = 1 << 18;

/// The most Syntax blocks that are loaded together.
pub const MAX_BLOCKS: usize = 1 << 12;
