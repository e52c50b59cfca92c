//! Matching the text of an instruction to a form of the tables.

pub(crate) mod arrange;
pub(crate) mod cache;
pub(crate) mod head;
pub(crate) mod operand_list;
pub(crate) mod parse;
mod shape;
#[allow(missing_docs)]
pub(crate) mod slots;
