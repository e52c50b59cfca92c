//! Entries on what an instruction does that contradict each other, or their operands.

use std::mem::discriminant;

use super::rules::implies;
use crate::block::family::Entry;
use crate::block::instances::space::Space;
use crate::block::notation::Word;
use crate::block::problem::{Lint, Problems};
use crate::collect::CollectVec;
use crate::rule::{self, Amount, Effect, Implied, Meaning};
use crate::table::OperandKind;
use crate::vocabulary::behavior::Direction::{Load, Modify, Store};
use crate::vocabulary::memory::MemorySpace;

pub(super) fn check(entries: &[Entry], spaces: &[Space<'_>], problems: &mut Problems) {
    for (index, entry) in entries.iter().enumerate() {
        let bearing = spaces.iter().filter(|space| space.may_apply[index]).collect_vec();
        if bearing.is_empty() || entry.is_borrowed {
            continue;
        }
        let always_clashes = |later: &&Entry| {
            excludes(&entry.rule.effect, &later.rule.effect)
                && implies(&entry.rule, &later.rule, &bearing)
        };
        if let Some(later) = entries[index + 1..].iter().find(always_clashes) {
            let message = "this entry contradicts or repeats an earlier one wherever that applies";
            problems.warn(
                Lint::NoEffect,
                later.at,
                message,
                "remove one, or narrow this one with `if`",
            );
        }
        check_numbers(entry, problems);
        for operand in &entry.operands {
            check_operand(entry, operand, &bearing, problems);
        }
    }
}

/// Whether two entries answer the same question about a whole instruction.
fn excludes(one: &Effect, other: &Effect) -> bool {
    use Meaning::{Implies, Impure, Pure, Together};
    match (one, other) {
        (Effect::Flow(_), Effect::Flow(_)) => true,
        (Effect::Meaning(one), Effect::Meaning(other)) => match (one, other) {
            (Pure | Impure, Pure | Impure) | (Together(_), Together(_)) => true,
            (
                Implies(one @ (Implied::Rounding(_) | Implied::Ordering(_) | Implied::Scope(_))),
                Implies(other),
            ) => discriminant(one) == discriminant(other),
            _ => false,
        },
        _ => false,
    }
}

fn check_numbers(entry: &Entry, problems: &mut Problems) {
    let (message, hint) = match entry.rule.effect {
        Effect::Meaning(Meaning::Align(_, &Amount::Number(bytes)))
            if bytes < 1 || bytes.count_ones() > 1 =>
        {
            (format!("{bytes} is no alignment"), "an alignment is a power of two, in bytes")
        }
        Effect::Access {
            direction: Load | Store | Modify,
            bytes: &Amount::Number(bytes @ ..=0),
            ..
        } => (format!("an access cannot have {bytes} bytes"), "write its size, or `bytes unknown`"),
        _ => return,
    };
    problems.warn(Lint::NoSuchNumber, entry.at, message, hint);
}

fn check_operand(entry: &Entry, operand: &Word, bearing: &[&Space<'_>], problems: &mut Problems) {
    let Word { text, at } = operand;
    let is_address = || {
        let mut slots = bearing.iter().flat_map(|space| space.table.operands);
        slots.any(|slot| {
            slot.word == text && (slot.kind == OperandKind::Address || slot.bracket > 0)
        })
    };
    // A matrix descriptor holds an address too, even if an entry has renamed it.
    let is_descriptor = || {
        let mut lines = bearing.iter().flat_map(|space| space.table.syntax);
        text.ends_with("desc") || lines.any(|line| line.contains(&format!("{text}-desc")))
    };
    let is_accessed = || {
        let mut rules = bearing.iter().flat_map(|space| space.rules());
        rules.any(
            |(_, rule)| matches!(rule.effect, Effect::Access { operand, .. } if operand == text),
        )
    };
    let (message, hint) = match entry.rule.effect {
        Effect::Access {
            direction: Store | Modify,
            space: rule::Space::Fixed(MemorySpace::Const),
            ..
        } => ("`.const` memory cannot be written".to_owned(), "name another space".to_owned()),
        Effect::Access { direction: Load | Store | Modify, .. }
            if !is_address() && !is_descriptor() =>
        {
            (
                format!("`{text}` is not an address, so nothing is accessed through it"),
                format!("write `[{text}]` in the form, or `read` or `write` for a register"),
            )
        }
        Effect::Meaning(Meaning::Align(..) | Meaning::Order(..) | Meaning::TensorMap(_))
            if !is_address() && !is_accessed() =>
        {
            (format!("`{text}` is not an address"), "name an operand in brackets".to_owned())
        }
        _ => return,
    };
    problems.warn(Lint::WrongKind, *at, message, hint);
}
