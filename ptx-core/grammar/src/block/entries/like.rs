//! `like ld;`, which takes over the rules of a sibling family.

use super::reader::{Reader, joined};
use crate::block::family::{Entry, Family};
use crate::block::kin;
use crate::block::notation::Word;
use crate::block::problem::{Lint, Result};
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
    reader.strangers = strangers(&reader.family, &sibling);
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

/// Returns the operands that may be the sibling's under another name.
fn strangers(family: &Family, sibling: &Family) -> Vec<Word> {
    let lacked_by = |other: &Family, owner: &Family| {
        let operands = owner.operands().filter(|operand| operand.has_field());
        let lacked = operands.filter(|operand| other.operands().all(|it| it.word != operand.word));
        Vec::from_iter(lacked.map(|operand| Word { text: operand.word.clone(), at: operand.at }))
    };
    if lacked_by(family, sibling).is_empty() { Vec::new() } else { lacked_by(sibling, family) }
}

/// Warns of each operand that the sibling lacks and that no entry of this block mentions.
pub(super) fn check_strangers(reader: &mut Reader<'_>) {
    for Word { text, at } in &reader.strangers {
        let mut named = reader.family.entries.iter().flat_map(|entry| &entry.operands);
        if named.all(|word| word.text != *text) {
            let message =
                format!("the sibling has no operand `{text}`, so `like` says nothing of it");
            let hint = "`rename` it as the sibling's operand, or give it entries of its own";
            reader.problems.warn(Lint::NoEffect, *at, message, hint);
        }
    }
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
