//! The vocabulary of NVIDIA PTX, the tables that describe its instructions, and their reader.
//!
//! This is the part that `ptx-macros` and `ptx-core` share. Use it through `ptx-instructions`:
//! only what that crate re-exports is stable.

// All but the vocabulary is public only for those two crates, and much of it explains itself.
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
