//! The stored form of a whole module: versioned, and checked against the grammar when it is read.

use serde::de::Error;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::base::span::Span;
use crate::base::suggest::quoted;
use crate::instruction::set::InstructionSet;
use crate::lex::traits::{Print, PtxParser, parse_whole};
use crate::tree::debug::DebugSymbol;
use crate::tree::header::{Header, TargetEntry};
use crate::tree::module::{Item, Module};

const FORMAT_VERSION: u32 = 1;

impl<I: InstructionSet> Serialize for Module<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut module = serializer.serialize_struct("Module", 3)?;
        module.serialize_field("format_version", &FORMAT_VERSION)?;
        module.serialize_field("header", &self.header)?;
        module.serialize_field("items", &self.items)?;
        module.end()
    }
}

#[derive(Deserialize)]
#[serde(
    rename = "Module",
    expecting = "a PTX module",
    deny_unknown_fields,
    bound = "I: InstructionSet"
)]
struct StoredModule<I> {
    #[serde(rename = "format_version", deserialize_with = "known_version")]
    _format_version: (),
    header: Spellable<Header>,
    items: Vec<Spellable<Item<I>>>,
}

impl<'de, I: InstructionSet> Deserialize<'de> for Module<I> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let stored = StoredModule::deserialize(source)?;
        Ok(Self {
            header: stored.header.0,
            items: stored.items.into_iter().map(|item| item.0).collect(),
            span: Span::default(),
        })
    }
}

fn known_version<'de, D: Deserializer<'de>>(source: D) -> Result<(), D::Error> {
    match u32::deserialize(source)? {
        FORMAT_VERSION => Ok(()),
        other => Err(D::Error::custom(format_args!(
            "format version {other} is unknown: this release reads version {FORMAT_VERSION}"
        ))),
    }
}

/// A node that prints as text which parses back to it.
///
/// Fields can contradict each other in many ways, such as a kernel with results. The parser already
/// knows them all, so it is the judge.
struct Spellable<T>(T);

impl<'de, T> Deserialize<'de> for Spellable<T>
where
    T: Deserialize<'de> + Print + PtxParser + PartialEq,
{
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let node = T::deserialize(source)?;
        let text = node.printed();
        let (line, fault) = match parse_whole::<T>(&text) {
            Ok(parsed) if parsed == node => return Ok(Self(node)),
            Ok(_) => (0, "which reads back as another tree".to_owned()),
            Err(error) => (error.line() - 1, format!("but {}", error.message())),
        };
        let line = quoted(text.lines().nth(line).unwrap_or_default().trim());
        Err(D::Error::custom(format_args!("inconsistent tree: it prints as {line}, {fault}")))
    }
}

serde_as_text!(DebugSymbol, TargetEntry);
