//! Putting the tables into words: why text matches no form, or breaks a rule.

mod advice;
pub(crate) mod modifiers;
pub(crate) mod operands;
mod repair;
pub(crate) mod rules;
