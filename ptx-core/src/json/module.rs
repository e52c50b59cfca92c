//! The stored form of a whole module: versioned, and checked against the grammar when it is read.

use super::formats::read_by;
use super::prelude::*;
use crate::base::suggest::quoted;
use crate::lex::traits::{Print, PtxParser, parse_whole};
use crate::tree::function::Function;
use crate::tree::header::Header;
use crate::tree::module::{Item, Module};
use crate::tree::statement::{Block, Statement};

const FORMAT_VERSION: u32 = 1;

impl<I: InstructionSet> Serialize for Module<I> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (format_version, Self { header, items, .. }) = (&FORMAT_VERSION, self);
        write_fields!(|count| out.serialize_struct("Module", count); format_version, header, items)
    }
}

struct Versioned<I> {
    _format_version: u32,
    header: Header,
    items: Vec<Item<I>>,
}

impl<I: InstructionSet> Record for Versioned<I> {
    read_fields!(Module, Self, Self {
        _format_version as "format_version": KnownVersion, header: Spellable, items: List<SpellableItem>
    });
}

impl<'de, I: InstructionSet> Deserialize<'de> for Module<I> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let visitor = RecordVisitor::<Versioned<I>>(PhantomData);
        let stored = source.deserialize_struct("Module", Versioned::<I>::KEYS, visitor)?;
        Ok(Self { items: stored.items, ..Self::new(stored.header) })
    }
}

read_by! {
    KnownVersion(source) -> u32 {
        match u32::deserialize(source)? {
            FORMAT_VERSION => Ok(FORMAT_VERSION),
            other => Err(Error::custom(format_args!(
                "format version {other} is unknown: this release reads version {FORMAT_VERSION}"
            ))),
        }
    }
}

/// A node that prints as text which parses back to it.
///
/// Fields can contradict each other in many ways, such as a kernel with results. The parser already
/// knows them all, so it is the judge.
struct Spellable;

impl<T> Format<T> for Spellable
where
    T: Serialize + serde::de::DeserializeOwned + Print + PtxParser + PartialEq,
{
    fn write<S: Serializer>(node: &T, out: S) -> Result<S::Ok, S::Error> {
        node.serialize(out)
    }

    fn read<'de, D: Deserializer<'de>>(source: D) -> Result<T, D::Error> {
        spellable(T::deserialize(source)?)
    }
}

/// A [`Spellable`] item. Its instructions were parsed as they were read, so only the rest is checked.
pub(super) struct SpellableItem;

impl<I: InstructionSet> Format<Item<I>> for SpellableItem {
    fn write<S: Serializer>(item: &Item<I>, out: S) -> Result<S::Ok, S::Error> {
        item.serialize(out)
    }

    fn read<'de, D: Deserializer<'de>>(source: D) -> Result<Item<I>, D::Error> {
        let item = Item::deserialize(source)?;
        if let Item::Function(function) = &item {
            let outline = with_body(function, without_instructions(&function.body));
            if spellable::<_, D::Error>(outline).is_ok() {
                return Ok(item);
            }
        }
        spellable(item)
    }
}

fn spellable<T: Print + PtxParser + PartialEq, E: Error>(node: T) -> Result<T, E> {
    let text = node.printed();
    let (line, fault) = match parse_whole::<T>(&text) {
        Ok(parsed) if parsed == node => return Ok(node),
        Ok(_) => (0, "which reads back as another tree".to_owned()),
        Err(error) => (error.line() - 1, format!("but {}", error.message())),
    };
    let line = quoted(text.lines().nth(line).unwrap_or_default().trim());
    Err(Error::custom(format_args!("inconsistent tree: it prints as {line}, {fault}")))
}

/// Returns a copy of `function` that has another body.
pub(super) fn with_body<I>(function: &Function<I>, body: Block<I>) -> Item<I> {
    let Function { signature, one_line, span, .. } = function;
    Function { signature: signature.clone(), body, one_line: *one_line, span: *span }.into()
}

fn without_instructions<I: Clone>(block: &Block<I>) -> Block<I> {
    Block::from_iter(block.statements.iter().filter_map(|statement| match statement {
        Statement::Instruction(_) => None,
        Statement::Block(inner) => Some(Statement::Block(without_instructions(inner))),
        other => Some(other.clone()),
    }))
}
