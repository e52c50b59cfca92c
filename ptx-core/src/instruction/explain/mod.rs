//! Saying why text matches no form, or breaks a rule.

mod modifiers;
mod operands;
mod rules;

pub(crate) use modifiers::{choices, head};
pub(crate) use operands::{operands, separator};
pub(crate) use rules::{Breach, Focus};
