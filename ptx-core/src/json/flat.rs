//! Blocks and initialiser lists as flat sequences, with `"{"` and `"}"` around the inner ones.
//!
//! The stored form therefore has a small fixed depth. No reader's recursion limit refuses a valid
//! module, and no input makes ours recurse.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{EnumAccess, SeqAccess, Visitor};
use serde::ser::SerializeSeq;

use super::instruction::parse_constant;
use super::prelude::*;
use crate::base::error::PtxParseError;
use crate::base::limits::MAX_NESTING;
use crate::tree::initializer::{Initializer, Masked, OpaqueField, SymbolAddress};
use crate::tree::initializer_list::{InitializerList, ListBuilder, Piece};
use crate::tree::statement::{Block, Statement};
use crate::tree::traversal::{Step, Traversal};

const OPEN: &str = "{";
const CLOSE: &str = "}";

fn too_deep<E: Error>() -> E {
    E::custom(format_args!("the nesting is deeper than the limit of {MAX_NESTING}"))
}

fn unbalanced<E: Error>() -> E {
    E::custom("the markers \"{\" and \"}\" do not pair up")
}

impl<I: InstructionSet> Serialize for Block<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Statements(&self.statements).serialize(serializer)
    }
}

/// Some of a block's statements, which are stored as the whole block is.
pub(super) struct Statements<'a, I>(pub &'a [Statement<I>]);

impl<I: InstructionSet> Serialize for Statements<'_, I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut sequence = serializer.serialize_seq(None)?;
        let mut steps = Traversal::over(self.0);
        while let Some(step) = steps.next() {
            match step {
                Step::Statement(statement) => sequence.serialize_element(statement)?,
                Step::Enter(_) => sequence.serialize_element(OPEN)?,
                Step::Leave if steps.depth() > 0 => sequence.serialize_element(CLOSE)?,
                Step::Leave => {}
            }
        }
        sequence.end()
    }
}

/// A marker, or any [`Statement`] but a block.
enum BlockEntry<I> {
    Open,
    Close,
    Statement(Statement<I>),
}

struct EntryVisitor<I>(PhantomData<I>);

impl<'de, I: InstructionSet> Visitor<'de> for EntryVisitor<I> {
    type Value = BlockEntry<I>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a statement or a marker")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, entry: A) -> Result<BlockEntry<I>, A::Error> {
        let (key, data) = entry.variant_seed(Key(Statement::<I>::KEYS))?;
        match &*key {
            OPEN => data.unit_variant().map(|()| BlockEntry::Open),
            CLOSE => data.unit_variant().map(|()| BlockEntry::Close),
            "block" => Err(Error::unknown_variant(&key, &[OPEN, CLOSE])),
            key => Statement::read(key, data).map(BlockEntry::Statement),
        }
    }
}

impl<'de, I: InstructionSet> Deserialize<'de> for BlockEntry<I> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_enum("Statement", Statement::<I>::KEYS, EntryVisitor(PhantomData))
    }
}

struct BlockVisitor<I>(PhantomData<I>);

impl<'de, I: InstructionSet> Visitor<'de> for BlockVisitor<I> {
    type Value = Block<I>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list of statements")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<Block<I>, A::Error> {
        let (mut block, mut outer) = (Block::new(), Vec::new());
        while let Some(entry) = entries.next_element()? {
            let statement: Statement<I> = match entry {
                BlockEntry::Open if outer.len() == MAX_NESTING => return Err(too_deep()),
                BlockEntry::Open => {
                    outer.push(std::mem::take(&mut block));
                    continue;
                }
                BlockEntry::Close => {
                    std::mem::replace(&mut block, outer.pop().ok_or_else(unbalanced)?).into()
                }
                BlockEntry::Statement(statement) => statement,
            };
            block.statements.push(statement);
        }
        if !outer.is_empty() {
            return Err(unbalanced());
        }
        Ok(block)
    }
}

impl<'de, I: InstructionSet> Deserialize<'de> for Block<I> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_seq(BlockVisitor(PhantomData))
    }
}

impl Serialize for Initializer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let name = "Initializer";
        match self {
            Self::Constant(constant) => constant.serialize(serializer),
            Self::Address(value) => serializer.serialize_newtype_variant(name, 0, "address", value),
            Self::Masked(value) => serializer.serialize_newtype_variant(name, 1, "masked", value),
            Self::Fields(value) => serializer.serialize_newtype_variant(name, 2, "fields", value),
            Self::List(list) => list.serialize(serializer),
        }
    }
}

impl Serialize for InitializerList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut sequence = serializer.serialize_seq(None)?;
        for (small, piece) in self.runs() {
            for &number in small {
                sequence.serialize_element(itoa::Buffer::new().format(number))?;
            }
            let Some(piece) = piece else { break };
            match piece {
                Piece::Open => sequence.serialize_element(OPEN)?,
                Piece::Close => sequence.serialize_element(CLOSE)?,
                Piece::Value(value) => sequence.serialize_element(&value)?,
            }
        }
        sequence.end()
    }
}

/// The initialisers that are stored as an object with one key.
enum Tagged {
    Address(SymbolAddress),
    Masked(Masked),
    Fields(Vec<OpaqueField>),
}

variants! {
    Tagged {
        "address" => Address(address),
        "masked" => Masked(masked),
        "fields" => Fields(fields: NonEmpty),
    }
}

struct PieceVisitor {
    is_in_list: bool,
}

impl<'de> Visitor<'de> for PieceVisitor {
    type Value = Piece;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a constant in a string, or an address, mask or fields in an object")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Piece, E> {
        match text {
            OPEN => Ok(Piece::Open),
            CLOSE => Ok(Piece::Close),
            _ => match parse_constant(text) {
                Ok(constant) => Ok(Piece::Value(Initializer::Constant(constant))),
                Err(error) => Err(E::custom(PtxParseError::message(&error))),
            },
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Piece, A::Error> {
        let value = match Tagged::deserialize(MapAccessDeserializer::new(map))? {
            Tagged::Address(address) => Initializer::Address(address),
            Tagged::Masked(masked) => Initializer::Masked(masked),
            Tagged::Fields(fields) => Initializer::Fields(fields),
        };
        Ok(Piece::Value(value))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut pieces: A) -> Result<Piece, A::Error> {
        if self.is_in_list {
            return Err(A::Error::custom(
                "an inner list is written between the markers \"{\" and \"}\", not as an array",
            ));
        }
        let mut list = ListBuilder::default();
        while let Some(piece) = pieces.next_element()? {
            match piece {
                Piece::Open if list.depth() + 1 == MAX_NESTING => return Err(too_deep()),
                Piece::Open => list.open(),
                Piece::Close if list.close() => {}
                Piece::Close => return Err(unbalanced()),
                Piece::Value(Initializer::Constant(constant)) => list.push_constant(constant),
                Piece::Value(value) => list.push(&value),
            }
        }
        if list.depth() > 0 {
            return Err(unbalanced());
        }
        Ok(Piece::Value(Initializer::List(list.finish())))
    }
}

impl<'de> Deserialize<'de> for Piece {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(PieceVisitor { is_in_list: true })
    }
}

impl<'de> Deserialize<'de> for Initializer {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        match source.deserialize_any(PieceVisitor { is_in_list: false })? {
            Piece::Value(value) => Ok(value),
            Piece::Open | Piece::Close => Err(unbalanced()),
        }
    }
}

impl<'de> Deserialize<'de> for InitializerList {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        match Initializer::deserialize(source)? {
            Initializer::List(list) => Ok(list),
            _ => Err(D::Error::custom("expected a list of initialisers")),
        }
    }
}
