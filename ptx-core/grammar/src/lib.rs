//! The vocabulary of NVIDIA PTX, the tables that describe its instructions, and their reader.
//!
//! This is the part that `ptx-macros` and `ptx-core` share. Use it through `ptx-instructions`:
//! only what that crate re-exports is stable.

// Only the vocabulary is API. The rest is public so that those two crates can reach it.
#![allow(missing_docs)]

#[cfg(feature = "read")]
pub mod block;
pub mod collect;
pub mod evaluate;
pub mod kinds;
pub mod matcher;
pub mod packed;
pub mod page;
pub mod rule;
pub mod suggest;
pub mod table;
pub mod typing;
#[warn(missing_docs)]
pub mod vocabulary;
