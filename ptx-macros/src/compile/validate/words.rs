//! Checking that the words of `where` entries are in the block, or in the entries' own vocabulary.

use crate::compile::entry::{Amount, Condition, Effect, Expectation, Subject};
use crate::compile::error::{Errors, Result, suggestion};
use crate::compile::family::{Family, Rule, split_words};
use crate::compile::notation::Word;
use crate::compile::vocabulary::{self, AFTER_IN, AFTER_IS, AFTER_OR, AS_TYPE, Position};

fn one_of(family: &Family, word: &Word, what: &str, known: Vec<&str>) -> Result<()> {
    if known.contains(&word.text.as_str()) || family.text_with_errors.contains(&word.text) {
        return Ok(());
    }
    Err(word.at.hinted(format!("`{}` is not {what}", word.text), suggestion(&word.text, known)))
}

fn variables(family: &Family) -> Vec<&str> {
    family.modifiers().filter(|slot| slot.is_variable).map(|slot| slot.label.as_str()).collect()
}

fn operands(family: &Family) -> Vec<&str> {
    family
        .forms
        .iter()
        .flat_map(|form| &form.operands)
        .map(|operand| operand.word.as_str())
        .collect()
}

/// Checks a modifier, variable, operand, mnemonic or form name.
pub(super) fn check_known(family: &Family, word: &Word) -> Result<()> {
    let mut known: Vec<&str> =
        family.modifiers().flat_map(|slot| slot.words().chain([slot.label.as_str()])).collect();
    let is_dotted = word.text.starts_with('.');
    if is_dotted && split_words(&word.text).iter().all(|part| known.contains(part)) {
        return Ok(());
    }
    known.extend(operands(family));
    known.extend(family.forms.iter().map(|form| form.name.as_str()));
    known.retain(|other| other.starts_with('.') == is_dotted && !other.is_empty());
    one_of(
        family,
        word,
        if is_dotted { "a modifier of this block" } else { "an operand or a form of this block" },
        known,
    )
}

fn check_operand(family: &Family, word: &Word) -> Result<()> {
    one_of(family, word, "an operand of this block", operands(family))
}

/// Checks a subject that is a variable, or else one of `words`.
fn check_subject(family: &Family, subject: &Subject, what: &str, words: Position) -> Result<()> {
    match subject {
        Subject::Word(word) => {
            one_of(family, word, what, [variables(family), vocabulary::words(words)].concat())
        }
        Subject::Nth(..) => Ok(()),
    }
}

fn check_variable(family: &Family, subject: &Subject) -> Result<()> {
    check_subject(family, subject, "a variable of this block", &[])
}

fn check_value(family: &Family, subject: &Subject, value: &Word) -> Result<()> {
    let Subject::Word(variable) = subject else { return check_known(family, value) };
    let slots = family.modifiers().filter(|slot| slot.label == variable.text);
    one_of(
        family,
        value,
        &format!("a value of `{}`", variable.text),
        slots.flat_map(|slot| &slot.spellings).map(String::as_str).collect(),
    )
}

pub(super) fn check_condition(family: &Family, condition: &Condition) -> Result<()> {
    match condition {
        Condition::Named(word) if matches!(word.text.as_str(), "guarded" | "in_kernel") => Ok(()),
        Condition::Present(Subject::Word(word)) | Condition::Named(word) => {
            check_known(family, word)
        }
        Condition::Present(Subject::Nth(..))
        | Condition::Version(_)
        | Condition::Target(_)
        | Condition::IndependentSamplers => Ok(()),
        Condition::In(subject, values) => check_variable(family, subject)
            .and_then(|()| values.iter().try_for_each(|value| check_value(family, subject, value))),
        Condition::Equal(left, Subject::Word(value)) if !family.is_variable(&value.text) => {
            check_variable(family, left).and_then(|()| check_value(family, left, value))
        }
        Condition::Equal(left, _) => check_variable(family, left),
        Condition::Is(operand, shape) => check_operand(family, operand)
            .and_then(|()| one_of(family, shape, "a kind of operand", vocabulary::words(AFTER_IS))),
        Condition::Compare(left, _, right) => {
            check_amount(family, left).and_then(|()| check_amount(family, right))
        }
        Condition::Not(inner) => check_condition(family, inner),
        Condition::All(parts) | Condition::Any(parts) => {
            parts.iter().try_for_each(|part| check_condition(family, part))
        }
    }
}

fn check_amount(family: &Family, amount: &Amount) -> Result<()> {
    match amount {
        Amount::Number(_) | Amount::Unknown => Ok(()),
        Amount::Digits(subject, _) | Amount::Bits(subject) => check_variable(family, subject),
        Amount::Value(operand) | Amount::Length(operand) | Amount::Width(operand) => {
            check_operand(family, operand)
        }
        Amount::Binary(left, _, right) => {
            check_amount(family, left).and_then(|()| check_amount(family, right))
        }
    }
}

fn check_expectation(family: &Family, expectation: &Expectation) -> Result<()> {
    expectation.length.iter().try_for_each(|length| check_amount(family, length))?;
    for (base, _) in &expectation.bases {
        check_subject(family, base, "a type, or a variable of this block", AS_TYPE)?;
    }
    let mut extras = expectation.with.iter().chain(&expectation.without);
    extras.try_for_each(|extra| {
        one_of(family, extra, "a kind of operand", vocabulary::words(AFTER_OR))
    })
}

pub(super) fn check_rule(family: &Family, rule: &Rule, errors: &mut Errors) {
    let check_operands =
        |operands: &[Word]| operands.iter().try_for_each(|operand| check_operand(family, operand));
    let effect = match &rule.effect {
        Effect::Match(condition) | Effect::Require(condition, _) => {
            check_condition(family, condition)
        }
        Effect::Role(operands, _) => check_operands(operands),
        Effect::Expect(operands, expectation) => {
            check_operands(operands).and_then(|()| check_expectation(family, expectation))
        }
        Effect::Access { operand, space, bytes, .. } => check_operand(family, operand)
            .and_then(|()| {
                space
                    .iter()
                    .try_for_each(|space| check_subject(family, space, "a state space", AFTER_IN))
            })
            .and_then(|()| bytes.iter().try_for_each(|bytes| check_amount(family, bytes))),
        Effect::Meaning(meaning) => check_operands(&meaning.operands)
            .and_then(|()| meaning.amount.iter().try_for_each(|bytes| check_amount(family, bytes))),
        Effect::Uniform(word) => check_known(family, word),
        Effect::Forbid(_) | Effect::Since(..) | Effect::Flow(_) | Effect::Check(_) => Ok(()),
    };
    errors.keep(effect);
    for condition in &rule.when {
        errors.keep(check_condition(family, condition));
    }
}
