//! The role and the type of each operand, in words.

use super::conditions::{subject_name, when};
use crate::compile::entry::{Amount, Effect, Expectation};
use crate::compile::family::Operand;
use crate::compile::instances::{Applied, Space};
use crate::compile::notation::{OperandKind, Word};
use crate::compile::spelling::Class;

/// What the words after `or` add. Those not listed are oversights of `ptxas`, which the docs omit.
const EXTRAS: [(&str, &str); 12] = [
    ("wider", "a wider register"),
    ("sink", "`_`"),
    ("constant", "a constant"),
    ("special", "a special register"),
    ("variable", "the address of a variable"),
    ("function", "the address of a function"),
    ("packed", "a vector of the same width"),
    ("braces", "one element in braces"),
    ("lanes", "selected lanes"),
    (".texref", "a `.texref`"),
    (".samplerref", "a `.samplerref`"),
    (".surfref", "a `.surfref`"),
];

/// What the words after `not` take away.
const LIMITS: [(&str, &str); 3] =
    [("register", "only a constant"), ("constant", "not a constant"), ("scalar", "in braces")];

pub(super) fn roles_and_types(space: &Space<'_>) -> Vec<(String, String)> {
    let row = |(index, operand): (usize, &Operand)| {
        let entries: Vec<&Applied<'_>> = space
            .rules
            .iter()
            .filter(|applied| {
                applied.may_apply
                    && applied.rule.effect.operands().iter().any(|name| name.text == operand.word)
            })
            .collect();
        (role(space, index, &entries), type_(space, operand, &entries))
    };
    space.form.operands.iter().enumerate().map(row).collect()
}

/// Lists what each entry says with its condition. One that always applies may replace all before it.
fn cases<'a>(
    space: &Space<'a>,
    default: String,
    entries: &[&Applied<'a>],
    say: &dyn Fn(&'a Effect) -> Option<(String, bool)>,
) -> String {
    let mut text = default;
    for applied in entries {
        let Some((said, replaces)) = say(&applied.rule.effect) else { continue };
        text = match when(space, applied) {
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
    if space.is_bare { format!("{text} (assumed)") } else { text.to_owned() }
}

fn role<'a>(space: &Space<'a>, index: usize, entries: &[&Applied<'a>]) -> String {
    let operand = &space.form.operands[index];
    let is_address = operand.kind == OperandKind::Address;
    let is_result =
        operand.follows_pipe || (index == 0 && matches!(operand.word.as_str(), "d" | "p"));
    let default = match operand.kind {
        OperandKind::Address => "memory that may be read and written".to_owned(),
        OperandKind::Sink => "a discarded result".to_owned(),
        OperandKind::Number => "read".to_owned(),
        _ => by_default(space, if is_result { "written" } else { "read" }),
    };
    cases(space, default, entries, &|effect| {
        let said = match effect {
            Effect::Role(_, "Read") if !is_address => "read",
            Effect::Role(_, "Write") if !is_address => "written",
            Effect::Role(..) if !is_address => "read and written",
            Effect::Access { direction: Some("Load"), .. } => "memory that is read",
            Effect::Access { direction: Some("Store"), .. } => "memory that is written",
            Effect::Access { direction: Some(_), .. } => "memory that is read and written",
            Effect::Access { direction: None, .. } => "memory that is not accessed",
            _ => return None,
        };
        Some((said.to_owned(), true))
    })
}

fn type_<'a>(space: &Space<'a>, operand: &Operand, entries: &[&Applied<'a>]) -> String {
    let is_address = operand.kind == OperandKind::Address;
    let default = match operand.kind {
        OperandKind::Address => "an address".to_owned(),
        OperandKind::List => "a list".to_owned(),
        OperandKind::Number => "a constant".to_owned(),
        OperandKind::Sink => "none".to_owned(),
        kind if kind == OperandKind::Predicate || operand.follows_pipe => "`.pred`".to_owned(),
        _ => match space.first_slot_of(Class::Type) {
            Some(slot) => by_default(space, &format!("`{}`", slot.label)),
            None => "any".to_owned(),
        },
    };
    cases(space, default, entries, &|effect| {
        let Effect::Expect(_, expectation) = effect else { return None };
        let said = expected(space, expectation, is_address);
        (!said.is_empty()).then_some((said, !expectation.bases.is_empty()))
    })
}

fn expected<'a>(space: &Space<'a>, expectation: &'a Expectation, is_address: bool) -> String {
    let Expectation { length, bases, with, without, values } = expectation;
    let mut parts = Vec::new();
    if !bases.is_empty() {
        let names =
            bases.iter().map(|(base, is_doubled)| match subject_name(space, base).as_str() {
                "any" => "any".to_owned(),
                "label" => "a label".to_owned(),
                "branch_targets" => "the label of a `.branchtargets` list".to_owned(),
                name if *is_doubled => format!("twice as wide as `{name}`"),
                name => format!("`{name}`"),
            });
        let types = names.collect::<Vec<_>>().join(" or ");
        parts.push(match length {
            _ if is_address => format!("an address of type {types}"),
            Some(Amount::Unknown) => format!("{types}, or a vector of it"),
            Some(length) => match space.constant_amount(length) {
                Some(1) => types,
                Some(number) => format!("{number} × {types}"),
                None => format!("`{length}` × {types}"),
            },
            None => types,
        });
    }
    let has = |words: &[Word], kind: &str| words.iter().any(|word| word.text == kind);
    parts.extend(
        EXTRAS.iter().filter(|(kind, _)| has(with, kind)).map(|(_, text)| format!("or {text}")),
    );
    parts.extend(
        LIMITS.iter().filter(|(kind, _)| has(without, kind)).map(|(_, text)| (*text).to_owned()),
    );
    if !values.is_empty() {
        let ranges = values.iter().map(|[first, last, step]| match step {
            _ if first == last => first.to_string(),
            1 => format!("{first} to {last}"),
            _ => format!("{first} to {last} in steps of {step}"),
        });
        let lead = if has(without, "register") { "namely" } else { "if constant then" };
        parts.push(format!("{lead} {}", ranges.collect::<Vec<_>>().join(" or ")));
    }
    parts.join(", ")
}
