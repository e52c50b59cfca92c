//! The role and the type of each operand, in words.

use super::conditions::{subject_name, when};
use crate::block::instances::space::Space;
use crate::collect::{CollectVec, PushEach};
use crate::kinds::Kinds;
use crate::rule::{Amount, Base, Effect, Expectation};
use crate::table::{OperandKind, OperandSlot};
use crate::vocabulary::behavior::{Direction, Role};
use crate::vocabulary::class::Class;
use crate::vocabulary::types::ScalarType;

/// What the words after `or` add. Those not listed are oversights of `ptxas`, which the docs omit.
const EXTRAS: [(Kinds, &str); 12] = [
    (Kinds::WIDER, "a wider register"),
    (Kinds::SINK, "`_`"),
    (Kinds::CONSTANT, "a constant"),
    (Kinds::SPECIAL, "a special register"),
    (Kinds::VARIABLE, "the address of a variable"),
    (Kinds::FUNCTION, "the address of a function"),
    (Kinds::PACKED, "a vector of the same width"),
    (Kinds::BRACES, "one element in braces"),
    (Kinds::LANES, "selected lanes"),
    (Kinds::declared(ScalarType::Texref), "a `.texref`"),
    (Kinds::declared(ScalarType::Samplerref), "a `.samplerref`"),
    (Kinds::declared(ScalarType::Surfref), "a `.surfref`"),
];

/// What the words after `not` take away.
const LIMITS: [(Kinds, &str); 3] = [
    (Kinds::REGISTER, "only a constant"),
    (Kinds::CONSTANT, "not a constant"),
    (Kinds::SCALAR, "in braces"),
];

pub(super) fn roles_and_types(space: &Space<'_>) -> Vec<(String, String)> {
    let operands = space.table.operands.iter().enumerate();
    operands.map(|(index, operand)| (role(space, index), type_(space, operand))).collect_vec()
}

/// Joins `default` and what `say` makes of each entry, with the entry's condition.
///
/// `say` also tells whether the entry replaces the earlier ones, or only amends them.
fn cases(
    space: &Space<'_>,
    default: String,
    say: &dyn Fn(Effect) -> Option<(String, bool)>,
) -> String {
    let mut text = default;
    for (_, rule) in space.rules() {
        let Some((said, replaces)) = say(rule.effect) else { continue };
        text = match when(space, rule) {
            None if replaces => said,
            None if text.contains(';') => format!("{text}; always {}", amending(&said)),
            None => format!("{text}, {said}"),
            Some(_) if said == text => text,
            Some(when) => format!("{text}; with {when}: {}", amending(&said)),
        };
    }
    text
}

/// Rewords "or `_`" to stand alone.
fn amending(said: &str) -> String {
    said.strip_prefix("or ").map_or_else(|| said.to_owned(), |extra| format!("also {extra}"))
}

/// Marks a default as a guess, which it is if the block has no rules.
fn by_default(space: &Space<'_>, text: &str) -> String {
    if space.table.is_bare() { format!("{text} (assumed)") } else { text.to_owned() }
}

fn role(space: &Space<'_>, index: usize) -> String {
    let OperandSlot { word, kind, .. } = space.table.operands[index];
    let name = |role| match role {
        Role::Read => "read",
        Role::Write => "written",
        Role::ReadWrite => "read and written",
    };
    let default = match kind {
        OperandKind::Address => "memory that may be read and written".to_owned(),
        OperandKind::Sink => "a discarded result".to_owned(),
        OperandKind::Number => "read".to_owned(),
        _ => by_default(space, name(space.table.default_role(index))),
    };
    cases(space, default, &|effect| {
        let said = match effect {
            Effect::Role(words, role) if words.contains(&word) && kind != OperandKind::Address => {
                name(role)
            }
            Effect::Access { operand, direction, .. } if operand == word => match direction {
                Direction::Load => "memory that is read",
                Direction::Store => "memory that is written",
                Direction::Modify => "memory that is read and written",
                Direction::Untouched => "memory that is not accessed",
            },
            _ => return None,
        };
        Some((said.to_owned(), true))
    })
}

fn type_(space: &Space<'_>, operand: &OperandSlot) -> String {
    let default = match operand.kind {
        OperandKind::Address => "an address".to_owned(),
        OperandKind::List => "a list".to_owned(),
        OperandKind::Number => "a constant".to_owned(),
        OperandKind::Sink => "none".to_owned(),
        kind if kind == OperandKind::Predicate || operand.follows_pipe => "`.pred`".to_owned(),
        _ => match space.slots_of(Class::Type).next() {
            Some(slot) => by_default(space, &format!("`{}`", space.table.modifiers[slot].word)),
            None => "any".to_owned(),
        },
    };
    cases(space, default, &|effect| match effect {
        Effect::Expect(words, expectation) if words.contains(&operand.word) => {
            let said = expected(space, expectation, operand.kind == OperandKind::Address);
            (!said.is_empty()).then_some((said, !expectation.bases.is_empty()))
        }
        _ => None,
    })
}

fn expected(space: &Space<'_>, expectation: &Expectation, is_address: bool) -> String {
    let Expectation { length, bases, with, without, values } = *expectation;
    let mut parts = Vec::new();
    if !bases.is_empty() {
        let names = bases.iter().map(|base| match *base {
            Base::Of(subject) => format!("`{}`", subject_name(space, subject)),
            Base::Double(subject) => format!("twice as wide as `{}`", subject_name(space, subject)),
            Base::Fixed(type_) => format!("`{type_}`"),
            Base::Any => "any".to_owned(),
            Base::Label => "a label".to_owned(),
            Base::BranchTargets => "the label of a `.branchtargets` list".to_owned(),
        });
        let types = names.collect_vec().join(" or ");
        let is_always = |length: Amount, number| {
            !space.is_possible(&|probe| length.value(probe) != Some(number))
        };
        parts.push(match length {
            _ if is_address => format!("an address of type {types}"),
            Some(Amount::Unknown) => format!("{types}, or a vector of it"),
            Some(length) => {
                match length.value(&space.origin()).filter(|&number| is_always(length, number)) {
                    Some(1) => types,
                    Some(number) => format!("{number} × {types}"),
                    None => format!("`{length}` × {types}"),
                }
            }
            None => types,
        });
    }
    // The address of a function is an integer, and needs no mention beside one.
    let is_added =
        |kind| with.contains(kind) && !(kind == Kinds::FUNCTION && with.has(Kinds::INTEGER));
    parts.push_each(EXTRAS.iter().filter(|row| is_added(row.0)).map(|row| format!("or {}", row.1)));
    parts
        .push_each(LIMITS.iter().filter(|row| without.contains(row.0)).map(|row| row.1.to_owned()));
    if !values.is_empty() {
        let ranges = values.iter().map(|[first, last, step]| match step {
            _ if first == last => first.to_string(),
            1 => format!("{first} to {last}"),
            _ => format!("{first} to {last} in steps of {step}"),
        });
        let lead = if without.has(Kinds::REGISTER) { "namely" } else { "if constant then" };
        parts.push(format!("{lead} {}", ranges.collect_vec().join(" or ")));
    }
    parts.join(", ")
}
