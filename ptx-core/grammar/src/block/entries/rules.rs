//! Reading the entries that say which instructions are valid.

use super::condition::{placed, target, version};
use super::reader::Reader;
use crate::block::family::NamedFunction;
use crate::block::name::is_keyword;
use crate::block::problem::{Place, Result};
use crate::block::read::cursor::Cursor;
use crate::block::read::modifiers::dotted;
use crate::block::tables::{leak, leak_text};
use crate::rule::{Condition, Effect, Function, Subject};
use crate::vocabulary::target::{Gate, Version};

fn message(cursor: &mut Cursor<'_>) -> Option<&'static str> {
    cursor.eat_text().map(|text| leak_text(&text))
}

pub(super) fn forbid(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<()> {
    let forbidden = placed(reader, cursor)?;
    reader.entry.demand_at = forbidden.1;
    reader.add_condition(0, forbidden);
    reader.add(Effect::Forbid(message(cursor)))
}

pub(super) fn require(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<()> {
    let sides = sides(reader, cursor)?;
    let message = message(cursor);
    demand(reader, sides, &|needed| Effect::Require(needed, message))
}

pub(super) fn matching(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<()> {
    let sides = sides(reader, cursor)?;
    demand(reader, sides, &Effect::Match)
}

/// The `A` of an entry that asks for it, and any `iff B`.
type Sides = ((Condition, Place), Option<(Condition, Place)>);

fn sides(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<Sides> {
    let left = placed(reader, cursor)?;
    Ok((left, cursor.eat_keyword("iff").then(|| placed(reader, cursor)).transpose()?))
}

/// Adds the rule that asks for `A` or, with `iff`, one for each direction.
fn demand(
    reader: &mut Reader<'_>,
    (left, right): Sides,
    effect: &dyn Fn(Condition) -> Effect,
) -> Result<()> {
    reader.entry.demand_at = left.1;
    let Some(right) = right else { return reader.add(effect(left.0)) };
    reader.add_condition(0, right);
    reader.add(effect(left.0))?;
    (reader.entry.conditions[0], reader.entry.demand_at) = (left, right.1);
    reader.add(effect(right.0))
}

pub(super) fn since(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<()> {
    let has_version = cursor.eat_keyword("ptx");
    let first = if has_version { version(reader, cursor)? } else { Version::new(1, 0) };
    let mut targets = Vec::new();
    if !has_version || cursor.eat(",") {
        reader.entry.demand_at = cursor.place();
        targets = cursor.separated("|", |cursor| target(reader, cursor))?;
    }
    reader.add(Effect::Since(Gate::new(first, targets.leak())))
}

pub(super) fn uniform(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<()> {
    let word = dotted(cursor)?;
    let subject = if reader.is_variable(&word) { Subject::Variable } else { Subject::Word };
    reader.add(Effect::Uniform(subject(reader.known(&word)?)))
}

/// Reads an entry that names a Rust function, which `ptx-core` wraps in the type `wrapper`.
pub(super) fn call(
    reader: &mut Reader<'_>,
    cursor: &mut Cursor<'_>,
    wrapper: &'static str,
    effect: fn(Function) -> Effect,
) -> Result<()> {
    let start = *cursor;
    let segments = cursor.separated("::", |cursor| {
        let word = cursor.word("the path of a function")?;
        let is_reserved =
            is_keyword(&word.text) && !matches!(&*word.text, "self" | "super" | "crate");
        if is_reserved || word.text.starts_with(|first: char| first.is_ascii_digit()) {
            return Err(word
                .at
                .error(format!("`{}` cannot name a function or a module", word.text)));
        }
        Ok(word.text)
    })?;
    let function = leak(NamedFunction { wrapper, path: segments.join("::") });
    reader.family.functions.push((function, cursor.place_since(&start)));
    reader.add(effect(function))
}
