//! The tables of a family, from its model.

use super::family::{Family, Form, Modifier};
use crate::collect::CollectVec;
use crate::rule::{Rule, Words};
use crate::table::{self, ModifierSlot, OperandSlot};

pub(super) fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

pub(super) fn leak_text(text: &str) -> &'static str {
    text.to_owned().leak()
}

fn leak_words(words: &[String]) -> Words {
    words.iter().map(|word| leak_text(word)).collect_vec().leak()
}

pub(super) fn forms(family: &Family) -> &'static [table::Form] {
    let rules = &*family.entries.iter().map(|entry| entry.rule).collect_vec().leak();
    family.forms.iter().map(|written| form(family, written, rules)).collect_vec().leak()
}

/// Renumbers groups by where they start, so that they fit a byte. 0 stays 0.
fn compact(numbers: Vec<usize>) -> impl Iterator<Item = u8> {
    (0..numbers.len()).map(move |index| match numbers[index] {
        0 => 0,
        number => 1 + numbers.iter().take_while(|other| **other != number).count() as u8,
    })
}

/// The form has at most `MAX_SLOTS` of each kind of slot, so their indices fit a byte.
fn form(family: &Family, form: &Form, rules: &'static [Rule]) -> table::Form {
    let groups = compact(form.modifiers().map(|slot| slot.group).collect_vec());
    let modifiers = form.modifiers().zip(groups).map(|(slot, group)| modifier(family, slot, group));
    let groups = compact(form.operands.iter().map(|operand| operand.group).collect_vec());
    let brackets = compact(form.operands.iter().map(|operand| operand.bracket).collect_vec());
    let mut selectors = form.head.len() as u8..;
    let operands = form.operands.iter().zip(groups.zip(brackets));
    let operands = operands.map(|(operand, (group, bracket))| OperandSlot {
        word: leak_text(&operand.word),
        field: leak_text(&operand.field),
        kind: operand.kind,
        group,
        bracket,
        follows_pipe: operand.follows_pipe,
        modifier: operand.modifier.as_ref().and_then(|_| selectors.next()),
    });
    table::Form {
        name: leak_text(&form.name),
        module: "",
        syntax: leak_words(&form.lines),
        modifiers: modifiers.collect_vec().leak(),
        opcode_length: form.opcode_length as u8,
        head_length: form.head.len() as u8,
        operands: operands.collect_vec().leak(),
        rules,
        is_strict: family.is_strict,
    }
}

fn modifier(family: &Family, slot: &Modifier, group: u8) -> ModifierSlot {
    let all = family.choice_of(slot).map_or(&slot.spellings, |choice| &choice.spellings);
    let code = |own| (1..=u8::MAX).zip(all).find(|(_, known)| *known == own).map(|(code, _)| code);
    ModifierSlot {
        word: leak_text(&slot.label),
        field: leak_text(&slot.field),
        spellings: leak_words(all),
        codes: slot.spellings.iter().filter_map(code).collect_vec().leak(),
        is_compound: slot.spellings.iter().any(|spelling| spelling.rfind('.') > Some(0)),
        group,
    }
}
