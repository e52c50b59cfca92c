//! Putting the tables into words: why text matches no form, or breaks a rule.

mod modifiers;
mod operands;
mod reference;
mod rules;

pub(crate) use modifiers::{choices, head};
pub(crate) use operands::{operands, separator};
pub use reference::reference;
pub(crate) use rules::{Breach, Focus};
