//! Positions and variables in `where` entries that stand for nothing, or for the wrong kind of modifier.

use crate::block::family::{Purpose, Use};
use crate::block::instances::space::Space;
use crate::block::problem::{Lint, Problems};
use crate::rule::{Amount, Subject};
use crate::vocabulary::class::{Class, nth_number, type_bits};

/// Returns whether some form has the kind of modifier that a use needs, and warns if none has.
pub(super) fn check(each: &Use, spaces: &[&Space<'_>], problems: &mut Problems) -> bool {
    let Use { subject, at, purpose } = *each;
    let may_be = |test: &dyn Fn(&str) -> bool| {
        spaces
            .iter()
            .any(|space| space.is_possible(&|probe| subject.value(probe).is_some_and(test)))
    };
    let suits = |word: &str| match purpose {
        Purpose::Any => true,
        Purpose::Width => type_bits(word).is_some(),
        Purpose::Number(index) => nth_number(word, index.into()).is_some(),
        Purpose::Type => type_bits(word).is_some() || word.ends_with("ref"),
        Purpose::Space => Class::of(word) == Some(Class::Space),
    };
    if may_be(&suits) {
        return true;
    }
    let (lint, message, hint) = match (subject, purpose, may_be(&|_| true)) {
        (Subject::Nth(class, index), _, false) => missing_position(class, index),
        (_, Purpose::Any, _) | (.., false) => return true,
        (_, Purpose::Width, _) => (
            Lint::NoSuchWidth,
            format!("`bits({subject})` is never known: no value of `{subject}` is a type"),
            "`bits` takes a type or an operand".to_owned(),
        ),
        (_, Purpose::Number(index), _) => (
            Lint::NoSuchNumber,
            format!(
                "`{}` is never known: no value of `{subject}` has that number in it",
                Amount::Digits(subject, index)
            ),
            "an amount reads the digits of a modifier such as `.v4`, counting its numbers from 0"
                .to_owned(),
        ),
        (_, Purpose::Type | Purpose::Space, _) => {
            let kind = if matches!(purpose, Purpose::Type) { "a type" } else { "a state space" };
            let message = format!("no value of `{subject}` is {kind}");
            (Lint::WrongKind, message, format!("write {kind}, or a variable for one"))
        }
    };
    problems.warn(lint, at, message, hint);
    false
}

fn missing_position(class: Class, index: u8) -> (Lint, String, String) {
    let (subject, noun) = (Subject::Nth(class, index), class.noun());
    match (class, usize::from(index)) {
        (Class::Shape, _) => (
            Lint::NoSuchShape,
            "no form that this entry is for has a shape".to_owned(),
            "a shape is a modifier such as `.m16n8k8`; `digits(.variable, 1)` reads a number of any other".to_owned(),
        ),
        (_, 0) => (
            Lint::NoSuchPosition,
            format!("`{subject}` stands for nothing: no form that this entry is for has a {noun}"),
            "name a variable of the form, or leave this out".to_owned(),
        ),
        (_, index) => (
            Lint::NoSuchPosition,
            format!("`{subject}` stands for nothing: it needs a form with {} {noun}s", index + 1),
            format!("positions count from 0, so the first {noun} is `{}[0]`", class.keyword()),
        ),
    }
}
