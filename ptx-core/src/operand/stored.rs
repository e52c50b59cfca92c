//! What serde needs to read back only the operands that PTX can spell.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::constant::Constant;
use super::types::{GeneralOperand, Selected};
use crate::lex::name::Name;

/// The operands that may stand inside another. They do not nest, so reading cannot recurse.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Inner {
    Name(Name),
    Constant(Constant),
    Sink,
    Selected(Box<Selected>),
}

impl From<Inner> for GeneralOperand {
    fn from(inner: Inner) -> Self {
        match inner {
            Inner::Name(name) => Self::Name(name),
            Inner::Constant(constant) => Self::Constant(constant),
            Inner::Sink => Self::Sink,
            Inner::Selected(selected) => Self::Selected(selected),
        }
    }
}

pub(super) fn vector<'de, D: Deserializer<'de>>(
    source: D,
) -> Result<Box<[GeneralOperand]>, D::Error> {
    let elements = Vec::<Inner>::deserialize(source)?;
    if elements.is_empty() {
        return Err(D::Error::custom("a vector needs an element"));
    }
    Ok(elements.into_iter().map(Into::into).collect())
}

pub(super) fn negated<'de, D: Deserializer<'de>>(
    source: D,
) -> Result<Box<GeneralOperand>, D::Error> {
    match Inner::deserialize(source)? {
        register @ (Inner::Name(_) | Inner::Selected(_)) => Ok(Box::new(register.into())),
        _ => Err(D::Error::custom("only a register can be negated")),
    }
}

pub(super) fn bracketed<'de, D: Deserializer<'de>>(
    source: D,
) -> Result<Vec<GeneralOperand>, D::Error> {
    match Vec::deserialize(source)? {
        parts if matches!(parts[..], [GeneralOperand::Name(_), _, ..]) => Ok(parts),
        _ => Err(D::Error::custom("a bracketed list needs a name and one more operand")),
    }
}
