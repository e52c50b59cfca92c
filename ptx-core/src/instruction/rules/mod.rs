//! The entries of `where` blocks, and what they say of one instruction.

#[allow(missing_docs)]
pub(crate) mod expected;
pub(crate) mod facts;
#[allow(missing_docs)]
pub(crate) mod kinds;
#[allow(missing_docs)]
pub(crate) mod meaning;
#[allow(missing_docs)]
pub(crate) mod rule;
pub(crate) mod violation;
