//! `like ld;`, which takes over the rules of a sibling family.

use super::reader::{Reader, joined};
use crate::block::family::Entry;
use crate::block::kin;
use crate::block::notation::Word;
use crate::block::problem::Result;
use crate::block::read::cursor::Cursor;
use crate::block::tables::leak;
use crate::rule::{Condition, Effect, Meaning, Rule, Subject};

const NEVER: Condition = Condition::Any(&[]);

pub(super) fn entry(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<()> {
    let name = cursor.word("the name of a family")?;
    if !cursor.is_empty() {
        return Err(kin::unfinished_name(cursor, "like"));
    }
    super::refuse_condition(reader)?;
    let Some(read) = reader.sibling.take() else {
        let hint = "name the nearest sibling, and write the other entries out";
        return Err(reader.entry.at.hinted("a block has at most one `like` entry", hint));
    };
    let sibling = read(&name)?;
    reader.family.is_strict |= sibling.is_strict;
    let at = reader.entry.at;
    for theirs in sibling.entries {
        let when = narrowed(reader, theirs.rule.when);
        let effect = match theirs.rule.effect {
            // Siblings compute different things, and a function knows only its own family's words.
            Effect::Check(_) | Effect::Run(_) | Effect::Meaning(Meaning::Computes(..)) => continue,
            Effect::Uniform(Subject::Variable(word)) if !reader.family.is_variable(word) => {
                continue;
            }
            Effect::Match(needed) => Effect::Match(narrowed(reader, needed)),
            Effect::Require(needed, message) => Effect::Require(narrowed(reader, needed), message),
            effect => effect,
        };
        let shared = theirs.operands.iter().filter(|word| reader.has(&word.text));
        let operands = Vec::from_iter(shared.map(|word| Word { text: word.text.clone(), at }));
        let rule = Rule { when, effect };
        let lacks_operands = operands.is_empty() && !theirs.operands.is_empty();
        if when != NEVER && rule.needed() != Some(&NEVER) && !lacks_operands {
            let blank = Entry::new(at, theirs.docs);
            reader.family.entries.push(Entry { rule, operands, is_borrowed: true, ..blank });
        }
    }
    Ok(())
}

/// Returns `condition` without the words that this family lacks, so that no message offers them.
fn narrowed(reader: &Reader<'_>, condition: Condition) -> Condition {
    let parts = |parts: &[Condition], neutral: Condition, decisive: Condition, join| {
        let mut parts = Vec::from_iter(parts.iter().map(|part| narrowed(reader, *part)));
        parts.retain(|part| *part != neutral);
        if parts.contains(&decisive) { decisive } else { joined(parts, join) }
    };
    match condition {
        Condition::All(all) => parts(all, Condition::ALWAYS, NEVER, Condition::All),
        Condition::Any(any) => parts(any, NEVER, Condition::ALWAYS, Condition::Any),
        Condition::Not(inner) => match narrowed(reader, *inner) {
            Condition::All([]) => NEVER,
            Condition::Any([]) => Condition::ALWAYS,
            inner => Condition::Not(leak(inner)),
        },
        Condition::Present(Subject::Variable(word)) | Condition::In(Subject::Variable(word), _)
            if !reader.family.is_variable(word) =>
        {
            NEVER
        }
        Condition::In(subject, values) => {
            let values = Vec::from_iter(values.iter().copied().filter(|value| reader.has(value)));
            if values.is_empty() { NEVER } else { Condition::In(subject, values.leak()) }
        }
        Condition::Has(word)
        | Condition::Operand(word)
        | Condition::Is(word, _)
        | Condition::Form(word)
            if !reader.has(word) =>
        {
            NEVER
        }
        _ => condition,
    }
}
