//! Reading any instruction without naming its type.
//!
//! `operand_ref` and `parts` give what is written, `entries` reads a family's `where` block, and
//! each other file answers one kind of question from those.

mod address_cache;
pub(crate) mod control;
mod entries;
pub(crate) mod formula;
pub(crate) mod memory;
mod modifiers;
pub(crate) mod operand_ref;
pub(crate) mod operands;
pub(crate) mod parts;
pub(crate) mod queue;
pub(crate) mod registers;
mod removable;
pub(crate) mod summary;
