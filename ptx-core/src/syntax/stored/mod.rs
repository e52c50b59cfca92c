//! What serde needs to store a tree exactly, and to read back only what PTX can spell.

mod flat;
pub(crate) mod json;
mod module;
