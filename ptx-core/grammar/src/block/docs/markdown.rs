//! A form's page as the rustdoc of its struct.

use super::line::{operand_text, slot_name};
use super::page::Page;
use crate::block::family::{Family, Modifier};
use crate::collect::{CollectVec, PushEach};
use crate::rule::Effect;
use crate::vocabulary::target::Version;

pub(super) fn markdown(family: &Family, page: &Page<'_>) -> String {
    let form = page.form;
    let mut paragraphs = vec![form.docs.clone(), format!("`{}`", form.line())];
    if form.docs.is_empty() {
        paragraphs.push(family.summary());
    }
    if form.is_tolerated {
        paragraphs.push("This form is read only because `ptxas` does not refuse it.".to_owned());
    }
    if form.lines.len() > 1 {
        paragraphs.push(format!("It also stands for `{}`.", form.lines[1..].join("`, `")));
    }
    paragraphs.push_each(page.example.iter().map(|example| format!("```text\n{example}\n```")));
    let mut section = |heading: &str, rows: Vec<String>| {
        if !rows.is_empty() {
            paragraphs.push(format!("{heading}\n{}", rows.join("\n")));
        }
    };
    section("# Operands\n\n| Operand | Role | Type |\n| --- | --- | --- |", operands(page));
    let slots = form.modifiers().enumerate();
    let slots = slots.filter(|(_, slot)| slot.is_choice() || slot.is_tolerated());
    let rows = slots.map(|(index, slot)| values(page, index, slot));
    section("# Values\n\n| Part | Values |\n| --- | --- |", rows.collect_vec());
    section(
        "# Rules\n",
        page.rules.iter().map(|rule| format!("- {}", escaped(rule))).collect_vec(),
    );
    let gates = page.gates.iter().map(|(rule, when)| gate(&page.table.rules[*rule].effect, when));
    section("# Versions and targets\n", gates.flatten().collect_vec());
    section("# Notes\n", page.notes.iter().map(|note| format!("{note}\n")).collect_vec());
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join("\n\n")
}

fn operands(page: &Page<'_>) -> Vec<String> {
    let rows = page.form.operands.iter().zip(&page.operands).map(|(operand, (role, type_))| {
        let optional = if operand.group > 0 { ", optional" } else { "" };
        format!("| `{}`{optional} | {role} | {type_} |", operand_text(operand))
    });
    rows.collect_vec()
}

/// Returns the row of the modifier slot at `index`, with the values that it has in this form.
fn values(page: &Page<'_>, index: usize, slot: &Modifier) -> String {
    let (mut listed, mut tolerated) = (Vec::new(), Vec::new());
    for value in slot.spellings.iter().filter(|value| !value.is_empty()) {
        if slot.tolerated.contains(value) {
            tolerated.push(format!("`{value}`"));
        } else if !page.refused.contains(&(index, value)) {
            listed.push(format!("`{value}`"));
        }
    }
    if slot.group > 0 || slot.spellings.iter().any(String::is_empty) {
        listed.push(if listed.is_empty() { "none" } else { "or none" }.to_owned());
    }
    let mut text = listed.join(", ");
    if !tolerated.is_empty() {
        text = format!("{text}; `ptxas` may also overlook {}", tolerated.join(", "));
    }
    format!("| `{}` | {text} |", slot_name(slot))
}

fn gate(effect: &Effect, when: &str) -> Option<String> {
    let Effect::Since(gate) = effect else { return None };
    let is_stated = gate.version > Version::new(1, 0) || gate.targets.is_empty();
    let version = is_stated.then(|| format!("PTX {}", gate.version));
    let names = gate.targets.iter().map(|target| format!("`{target}`")).collect_vec();
    let targets = (!names.is_empty()).then(|| names.join(" or "));
    let needs = version.into_iter().chain(targets).collect_vec().join(" and ");
    Some(if when.is_empty() { format!("- {needs}.") } else { format!("- {needs}, with {when}.") })
}

/// Keeps plain text with code in backticks from being read as links, emphasis or HTML.
fn escaped(plain: &str) -> String {
    let mut text = String::with_capacity(plain.len());
    for (index, piece) in plain.split_inclusive('`').enumerate() {
        if index % 2 == 1 {
            text += piece;
            continue;
        }
        for character in piece.chars() {
            if matches!(character, '[' | ']' | '<' | '>' | '*' | '_' | '\\') {
                text.push('\\');
            }
            text.push(character);
        }
    }
    text
}
