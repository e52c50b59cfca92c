//! Rules that never apply, can never be met, or change nothing.

use std::mem::discriminant;

use super::entries;
use crate::block::family::Entry;
use crate::block::instances::space::Space;
use crate::block::notation::Word;
use crate::block::problem::{Lint, Problems};
use crate::collect::CollectVec;
use crate::kinds::Kinds;
use crate::rule::{Amount, Base, Condition, Effect, Expectation, Rule};
use crate::table::OperandKind;
use crate::vocabulary::target::{Architecture, Gate};
use crate::vocabulary::types::TypeKind;

const NEVER_TRUE_HINT: &str = "`&` needs both sides in one instruction, and a variable has one value at a time; is `|` meant?";

pub(super) fn check(entries: &[Entry], spaces: &[Space<'_>], problems: &mut Problems) {
    let (all, mut live) = (Vec::from_iter(spaces), Vec::new());
    for (index, entry) in entries.iter().enumerate() {
        if entry.is_borrowed {
            live.push(index);
            continue;
        }
        let bearing = spaces.iter().filter(|space| space.may_apply[index]).collect_vec();
        // An entry with a word at fault would draw a second warning, for never applying.
        let mut is_sound = !entry.is_faulty;
        for (at, each) in entry.uses.iter().enumerate() {
            let spaces = if at < entry.uses_in_conditions { &all } else { &bearing };
            is_sound &= spaces.is_empty() || entries::check(each, spaces, problems);
        }
        if !is_sound {
            continue;
        } else if bearing.is_empty() {
            report_never_true(entry, spaces, problems);
            continue;
        }
        for (_, at) in entry.alternatives.iter().filter(|part| !may_hold(&part.0, spaces)) {
            let message = "no instruction of this block satisfies this part of the condition";
            problems.warn(Lint::NeverTrue, *at, message, NEVER_TRUE_HINT);
        }
        if check_need(entry, &bearing, problems) {
            live.push(index);
        }
        check_effect(entries, index, &bearing, problems);
    }
    for space in spaces {
        let limits =
            live.iter().filter(|&&index| space.may_apply[index]).map(|&index| &entries[index]);
        check_form_is_possible(space, &limits.collect_vec(), problems);
    }
}

fn may_hold(condition: &Condition, spaces: &[Space<'_>]) -> bool {
    spaces.iter().any(|space| space.may_be(condition, true))
}

fn report_never_true(entry: &Entry, spaces: &[Space<'_>], problems: &mut Problems) {
    if let Some((culprit, at)) = entry.conditions.iter().find(|part| !may_hold(&part.0, spaces)) {
        let hint = match culprit {
            Condition::All(_) => NEVER_TRUE_HINT,
            _ => "compare it with the values that the forms can have",
        };
        let message = "no instruction of this block satisfies this condition";
        return problems.warn(Lint::NeverTrue, *at, message, hint);
    }
    match entry.operands.first().filter(|_| may_hold(&entry.rule.when, spaces)) {
        Some(Word { text, at }) => problems.warn(
            Lint::NeverTrue,
            *at,
            format_args!("no form that has `{text}` satisfies this entry's condition"),
            "name an operand of the forms that the condition picks",
        ),
        None => problems.warn(
            Lint::NeverTrue,
            entry.conditions.first().map_or(entry.at, |part| part.1),
            "no instruction satisfies this condition together with the entry's others",
            "an entry applies only if its own condition and those of the `if` blocks around it all hold",
        ),
    }
}

/// Checks what a `require` or `match` entry asks for, and tells whether it can be met.
fn check_need(entry: &Entry, bearing: &[&Space<'_>], problems: &mut Problems) -> bool {
    let Entry { rule, demand_at, .. } = entry;
    let Some(needed) = rule.needed() else { return true };
    let may_be_met = |space: &&Space<'_>| {
        space.is_possible(&|probe| probe.is(&rule.when, true) && !probe.is(needed, false))
    };
    // A `match` that one form can never meet is how a block sends some text to a later form.
    let is_redirection = matches!(rule.effect, Effect::Match(_)) && !entry.conditions.is_empty();
    if !is_redirection && !bearing.iter().any(may_be_met) {
        problems.warn(
            Lint::NeverMet,
            *demand_at,
            "no instruction that this entry applies to can satisfy this",
            "check the words and each `&`; to refuse the instructions outright, write `forbid`",
        );
        return false;
    }
    if matches!(rule.effect, Effect::Require(..))
        && !bearing.iter().any(|space| space.may_break(rule))
    {
        let message = "no instruction that this entry applies to can fail this";
        problems.warn(
            Lint::NoEffect,
            *demand_at,
            message,
            "the forms already require it; remove the entry",
        );
    }
    true
}

/// Warns of the entry that, with those before it, refuses every instruction of a form.
fn check_form_is_possible(space: &Space<'_>, entries: &[&Entry], problems: &mut Problems) {
    let rules = entries.iter().map(|entry| &entry.rule).collect_vec();
    let can_keep = |rules: &[&Rule]| space.is_possible(&|probe| probe.keeps(rules));
    if can_keep(&rules) {
        return;
    }
    let Some(last) = (0..rules.len()).find(|&last| !can_keep(&rules[..=last])) else { return };
    let helpers = if can_keep(&rules[last..=last]) { ", with those before it," } else { "" };
    problems.warn(
        Lint::NeverMet,
        entries[last].demand_at,
        format_args!("this entry{helpers} refuses every instruction of `{}`", space.form.lines[0]),
        "narrow the entry with `if`, or remove the form",
    );
}

/// Checks what an entry other than `match`, `require` and `forbid` says.
fn check_effect(entries: &[Entry], index: usize, bearing: &[&Space<'_>], problems: &mut Problems) {
    let entry = &entries[index];
    for (position, &Word { ref text, at }) in entry.operands.iter().enumerate() {
        let mut having = bearing.to_vec();
        having.retain(|space| space.table.operand_index(text).is_some());
        let is_address = |space: &&Space<'_>| {
            space
                .table
                .operands
                .iter()
                .any(|slot| slot.word == text && slot.kind == OperandKind::Address)
        };
        let overrides = |later: &Entry| {
            replaces(&later.rule.effect, &entry.rule.effect)
                && later.operands.iter().any(|other| other.text == *text)
                && implies(&entry.rule, &later.rule, &having)
        };
        match entry.rule.effect {
            Effect::Expect(_, expectation) if position == 0 && is_unsatisfiable(expectation) => {
                problems.warn(
                    Lint::NeverMet,
                    at,
                    format_args!("no operand can be what this entry asks of `{text}`"),
                    "leave it a register or a constant to be, and at least one element",
                )
            }
            _ if having.is_empty() => {}
            Effect::Role(..) if having.iter().all(is_address) => problems.warn(
                Lint::NoEffect,
                at,
                format_args!("`{text}` is an address, whose register is always read"),
                format_args!(
                    "for the memory there, write `load {text}`, `store {text}` or `modify {text}`"
                ),
            ),
            _ if entries[index + 1..].iter().any(overrides) => problems.warn(
                Lint::NoEffect,
                at,
                format_args!("a later entry always replaces what this one says of `{text}`"),
                "the last entry that holds decides, so put the general one first",
            ),
            _ => {}
        }
    }
    for earlier in &entries[..index] {
        if let (Effect::Since(gate), Effect::Since(other)) =
            (entry.rule.effect, earlier.rule.effect)
            && !share_a_target(gate, other)
            && implies(&entry.rule, &earlier.rule, bearing)
        {
            problems.warn(
                Lint::NeverMet,
                entry.demand_at,
                format_args!("no target has both `{}` and `{}`, which an earlier gate asks for", gate.targets[0], other.targets[0]),
                "every gate that applies must be met; list alternatives in one, as in `sm_90a | sm_100a`",
            );
        }
    }
}

fn is_unsatisfiable(expectation: &Expectation) -> bool {
    let Expectation { length, bases, with, without, .. } = *expectation;
    let is_plain_type = |base: &Base| match base {
        Base::Fixed(type_) => type_.kind() != TypeKind::Opaque,
        _ => matches!(base, Base::Of(_) | Base::Double(_)),
    };
    let is_nothing = without.contains(Kinds::REGISTER | Kinds::CONSTANT) && with == Kinds::empty();
    matches!(length, Some(Amount::Number(..=0)))
        || (is_nothing && !bases.is_empty() && bases.iter().all(is_plain_type))
}

/// Whether what `later` says of an operand takes the place of what `earlier` says.
fn replaces(later: &Effect, earlier: &Effect) -> bool {
    match (later, earlier) {
        (Effect::Meaning(later), Effect::Meaning(earlier)) => {
            discriminant(later) == discriminant(earlier)
        }
        (Effect::Expect(_, expectation), _) if expectation.bases.is_empty() => false,
        _ => discriminant(later) == discriminant(earlier),
    }
}

/// Whether the second rule applies to every instruction that the first applies to.
pub(super) fn implies(first: &Rule, second: &Rule, spaces: &[&Space<'_>]) -> bool {
    !spaces.iter().any(|space| {
        space.is_possible(&|probe| probe.is(&first.when, true) && !probe.is(&second.when, true))
    })
}

fn share_a_target(one: Gate, other: Gate) -> bool {
    let mut targets = one.targets.iter().chain(other.targets).copied().chain(Architecture::known());
    targets.any(|target| one.admits(target) && other.admits(target))
}
