//! Putting the tables into words: why text matches no form, or breaks a rule.

pub(crate) mod modifiers;
pub(crate) mod operands;
pub(crate) mod reference;
pub(crate) mod rules;
