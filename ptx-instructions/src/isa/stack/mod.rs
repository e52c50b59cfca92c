//! The stack.

pub mod alloca;
pub mod stackrestore;
pub mod stacksave;
