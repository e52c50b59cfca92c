//! Rules that never apply, can never be met, or change nothing.

use super::{Lint, Warnings};
use crate::compile::entry::{Amount, Condition, Effect, Expectation, Subject, Target};
use crate::compile::error::Place;
use crate::compile::family::Rule;
use crate::compile::instances::{Applied, Formula, Space};
use crate::compile::notation::{OperandKind, Word};
use crate::compile::releases::Architecture;

/// Checks the rules whose flag in `is_sound` is set.
pub(super) fn check(is_sound: &[bool], spaces: &[Space<'_>], warnings: &mut Warnings) {
    let mut live = Vec::new();
    for index in (0..is_sound.len()).filter(|index| is_sound[*index]) {
        let rule = spaces[0].rules[index].rule;
        let bearing: Vec<&Space<'_>> =
            spaces.iter().filter(|space| space.rules[index].may_apply).collect();
        if bearing.is_empty() {
            report_never_true(rule, spaces, warnings);
            continue;
        }
        for condition in rule.when.iter().chain(rule.effect.needed()) {
            check_alternatives(condition, spaces, warnings);
        }
        if check_need(index, &bearing, warnings) {
            live.push(index);
        }
        check_effect(index, &bearing, warnings);
    }
    for space in spaces {
        check_form_is_possible(space, &live, warnings);
    }
}

fn place_of(condition: Option<&Condition>, rule: &Rule) -> Place {
    condition.and_then(Condition::place).unwrap_or_else(|| rule.at.clone())
}

fn may_hold<'a>(condition: &'a Condition, spaces: &[Space<'a>]) -> bool {
    spaces.iter().any(|space| space.is_possible(&[&space.comes_out(condition, true)]))
}

const NEVER_TRUE_HINT: &str = "`&` needs both sides in one instruction, and a variable has one value at a time; is `|` meant?";

fn report_never_true<'a>(rule: &'a Rule, spaces: &[Space<'a>], warnings: &mut Warnings) {
    if let Some(culprit) = rule.when.iter().find(|condition| !may_hold(condition, spaces)) {
        let hint = match culprit {
            Condition::All(_) => NEVER_TRUE_HINT,
            _ => "compare it with the values that the forms can have",
        };
        let message = "no instruction of this block satisfies this condition";
        return warnings.add(Lint::NeverTrue, &place_of(Some(culprit), rule), message, hint);
    }
    let holds_somewhere =
        spaces.iter().any(|space| space.is_possible(&[&space.joined(&rule.when, true, true)]));
    match rule.effect.operands().first().filter(|_| holds_somewhere) {
        Some(Word { text, at }) => warnings.add(
            Lint::NeverTrue,
            at,
            format_args!("no form that has `{text}` satisfies this entry's condition"),
            "name an operand of the forms that the condition picks",
        ),
        None => warnings.add(
            Lint::NeverTrue,
            &place_of(rule.when.first(), rule),
            "no instruction satisfies this condition together with the entry's others",
            "an entry applies only if its own condition and those of the `if` blocks around it all hold",
        ),
    }
}

/// Warns of a conjunction that never holds, where another alternative keeps the entry alive.
fn check_alternatives<'a>(condition: &'a Condition, spaces: &[Space<'a>], warnings: &mut Warnings) {
    condition.walk(&mut |part| {
        let Condition::Any(alternatives) = part else { return };
        for alternative in alternatives {
            if matches!(alternative, Condition::All(_))
                && !may_hold(alternative, spaces)
                && let Some(at) = alternative.place()
            {
                let message = "no instruction of this block satisfies this part of the condition";
                warnings.add(Lint::NeverTrue, &at, message, NEVER_TRUE_HINT);
            }
        }
    });
}

/// Checks what a `require` or `match` entry asks for, and tells whether it can be met.
fn check_need(index: usize, bearing: &[&Space<'_>], warnings: &mut Warnings) -> bool {
    let rule = bearing[0].rules[index].rule;
    let Some(needed) = rule.effect.needed() else { return true };
    let may_be_met = |space: &&Space<'_>| {
        let Applied { applies, is_broken, .. } = &space.rules[index];
        space.is_possible(&[&is_broken.negated(), applies])
    };
    let at = place_of(Some(needed), rule);
    // A `match` that one form can never meet is how a block sends some text to a later form.
    let is_redirection = matches!(rule.effect, Effect::Match(_)) && !rule.when.is_empty();
    if !is_redirection && !bearing.iter().any(may_be_met) {
        warnings.add(
            Lint::NeverMet,
            &at,
            "no instruction that this entry applies to can satisfy this",
            "check the words and each `&`; to refuse the instructions outright, write `forbid`",
        );
        return false;
    }
    let may_break = |space: &&Space<'_>| space.is_possible(&[&space.rules[index].is_broken]);
    if matches!(rule.effect, Effect::Require(..)) && !bearing.iter().any(may_break) {
        let message = "no instruction that this entry applies to can fail this";
        warnings.add(
            Lint::NoEffect,
            &at,
            message,
            "the forms already require it; remove the entry",
        );
    }
    true
}

/// Warns of the entry that, with those before it, refuses every instruction of a form.
fn check_form_is_possible(space: &Space<'_>, live: &[usize], warnings: &mut Warnings) {
    let limits: Vec<(usize, Formula)> =
        space.limits().filter(|(index, _)| live.contains(index)).collect();
    let goals: Vec<&Formula> = limits.iter().map(|(_, is_kept)| is_kept).collect();
    if space.is_possible(&goals) {
        return;
    }
    let Some(last) = (0..goals.len()).find(|&last| !space.is_possible(&goals[..=last])) else {
        return;
    };
    let (rule, line) = (space.rules[limits[last].0].rule, &space.form.lines[0]);
    let helpers =
        if space.is_possible(&goals[last..=last]) { ", with those before it," } else { "" };
    warnings.add(
        Lint::NeverMet,
        &place_of(rule.effect.needed().or(rule.when.first()), rule),
        format_args!("this entry{helpers} refuses every instruction of `{line}`"),
        "narrow the entry with `if`, or remove the form",
    );
}

/// Checks what an entry other than `match`, `require` and `forbid` says.
fn check_effect(index: usize, bearing: &[&Space<'_>], warnings: &mut Warnings) {
    let rule = bearing[0].rules[index].rule;
    match &rule.effect {
        Effect::Since(_, targets) if !targets.is_empty() => {
            check_gate(index, targets, bearing, warnings)
        }
        Effect::Role(operands, _) => {
            for Word { text, at } in operands {
                let is_address = |space: &&Space<'_>| {
                    let operand =
                        space.operand_index(text).map(|index| &space.form.operands[index]);
                    operand.map(|operand| operand.kind == OperandKind::Address)
                };
                if bearing.iter().filter_map(is_address).min() == Some(true) {
                    warnings.add(
                        Lint::NoEffect,
                        at,
                        format_args!("`{text}` is an address, whose register is always read"),
                        format_args!("for the memory there, write `load {text}`, `store {text}` or `modify {text}`"),
                    );
                }
            }
        }
        Effect::Expect(operands, expectation) if is_unsatisfiable(expectation) => warnings.add(
            Lint::NeverMet,
            &operands[0].at,
            format_args!("no operand can be what this entry asks of `{}`", operands[0].text),
            "leave it a register or a constant to be, and at least one element",
        ),
        _ => {}
    }
    for operand in rule.effect.operands() {
        if is_overridden(index, &operand.text, bearing) {
            warnings.add(
                Lint::NoEffect,
                &operand.at,
                format_args!(
                    "a later entry always replaces what this one says of `{}`",
                    operand.text
                ),
                "the last entry that holds decides, so put the general one first",
            );
        }
    }
}

fn is_unsatisfiable(expectation: &Expectation) -> bool {
    let lacks = |kind: &str| expectation.without.iter().any(|word| word.text == kind);
    let is_plain_type = |(base, _): &(Subject, bool)| !matches!(base, Subject::Word(word) if !word.text.starts_with('.') || word.text.ends_with("ref"));
    let is_nothing = lacks("register") && lacks("constant") && expectation.with.is_empty();
    matches!(expectation.length, Some(Amount::Number(..=0)))
        || (is_nothing
            && !expectation.bases.is_empty()
            && expectation.bases.iter().all(is_plain_type))
}

/// Whether one later entry of the same kind applies to `operand` wherever this one does.
fn is_overridden(index: usize, operand: &str, bearing: &[&Space<'_>]) -> bool {
    let rules = &bearing[0].rules;
    let replaces = |later: &Effect| {
        rules[index].rule.effect.is_same_kind(later)
            && !matches!(later, Effect::Expect(_, expectation) if expectation.bases.is_empty())
            && later.operands().iter().any(|other| other.text == operand)
    };
    let having: Vec<&Space<'_>> =
        bearing.iter().copied().filter(|space| space.operand_index(operand).is_some()).collect();
    !having.is_empty()
        && (index + 1..rules.len())
            .any(|later| replaces(&rules[later].rule.effect) && implies(index, later, &having))
}

/// Whether the second rule applies to every instruction that the first applies to.
fn implies(first: usize, second: usize, spaces: &[&Space<'_>]) -> bool {
    spaces.iter().all(|space| {
        !space.is_possible(&[&space.rules[second].applies.negated(), &space.rules[first].applies])
    })
}

/// Warns of a gate that shares no target with an earlier one that always applies with it.
fn check_gate(index: usize, targets: &[Target], bearing: &[&Space<'_>], warnings: &mut Warnings) {
    let space = bearing[0];
    for (earlier, applied) in space.rules[..index].iter().enumerate() {
        let Effect::Since(_, others) = &applied.rule.effect else { continue };
        let passes = |gate: &[Target], known| {
            gate.iter().any(|target| Architecture::supports(known, target.architecture))
        };
        if !applied.may_apply
            || others.is_empty()
            || space.targets().iter().any(|&known| passes(targets, known) && passes(others, known))
        {
            continue;
        }
        if implies(index, earlier, bearing) {
            warnings.add(
                Lint::NeverMet,
                &targets[0].at,
                format_args!(
                    "no target has both `{}` and `{}`, which an earlier gate asks for",
                    targets[0].architecture, others[0].architecture
                ),
                "every gate that applies must be met; list alternatives in one, as in `sm_90a | sm_100a`",
            );
        }
    }
}
