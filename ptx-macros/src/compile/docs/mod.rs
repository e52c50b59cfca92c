//! The Markdown that documents a form's struct: its line, an example, its parts, its rules and its gates.

mod conditions;
mod line;
mod operands;

use super::entry::{Effect, Target};
use super::family::{Family, Modifier};
use super::instances::{Applied, Space};
use conditions::{Phrase, phrase, when};
pub(super) use line::line;

/// Returns the page of each form.
pub(super) fn forms(family: &Family, spaces: &[Space<'_>]) -> Vec<String> {
    (0..spaces.len()).map(|index| page(family, &spaces[index], &spaces[..index])).collect()
}

fn page<'a>(family: &Family, space: &Space<'a>, earlier: &[Space<'a>]) -> String {
    let form = space.form;
    let applying = || space.rules.iter().filter(|applied| applied.may_apply);
    let mut paragraphs = vec![form.docs.clone(), format!("`{}`", line(form))];
    if form.docs.is_empty() {
        paragraphs.extend(family.docs.split("\n\n").next().map(str::to_owned));
    }
    if form.lines.len() > 1 {
        paragraphs.push(format!("It also stands for `{}`.", form.lines[1..].join("`, `")));
    }
    paragraphs.extend(space.example(earlier).map(|example| format!("```text\n{example}\n```")));
    let mut section = |heading: &str, mut rows: Vec<String>| {
        if !rows.is_empty() {
            rows.dedup();
            paragraphs.push(format!("{heading}\n{}", rows.join("\n")));
        }
    };
    section("# Operands\n\n| Operand | Role | Type |\n| --- | --- | --- |", operands::rows(space));
    section("# Values\n\n| Part | Values |\n| --- | --- |", values(space));
    section("# Rules\n", applying().filter_map(|applied| rule(space, applied)).collect());
    section(
        "# Versions and targets\n",
        applying().filter_map(|applied| gate(space, applied)).collect(),
    );
    section(
        "# Notes\n",
        applying()
            .map(|applied| applied.rule.docs.clone())
            .filter(|docs| !docs.is_empty())
            .collect(),
    );
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join("\n\n")
}

/// Returns a row for each variable, with the values that it has in this form.
fn values(space: &Space<'_>) -> Vec<String> {
    let choices = space.form.modifiers().filter(|slot| slot.is_choice());
    let row = |slot: &Modifier| {
        let mut values: Vec<String> = slot
            .spellings
            .iter()
            .filter(|value| !value.is_empty())
            .map(|value| format!("`{value}`"))
            .collect();
        if slot.group > 0 || values.len() < slot.spellings.len() {
            values.push("or none".to_owned());
        }
        format!("| `{}` | {} |", line::slot_name(slot), values.join(", "))
    };
    choices.map(row).collect()
}

/// Says a `match`, `require` or `forbid` entry in words, if an instruction of the form can break it.
fn rule<'a>(space: &Space<'a>, applied: &Applied<'a>) -> Option<String> {
    if !space.is_possible(&[&applied.is_broken]) {
        return None;
    }
    let when = when(space, applied);
    let mut text = match (applied.rule.effect.needed().map(|needed| phrase(space, needed)), when) {
        (Some(Phrase::Words(needed, _)), Some(when)) => format!("- With {when}, it needs {needed}"),
        (Some(Phrase::Words(needed, _)), None) => format!("- It needs {needed}"),
        (_, when) => format!("- It cannot have {}", when?),
    };
    if let Effect::Require(_, Some(reason)) | Effect::Forbid(Some(reason)) = &applied.rule.effect {
        text = format!("{text}: {}", escaped(reason));
    }
    Some(text + ".")
}

fn gate<'a>(space: &Space<'a>, applied: &Applied<'a>) -> Option<String> {
    let Effect::Since(version, targets) = &applied.rule.effect else { return None };
    let version =
        version.as_ref().map(|version| format!("PTX {}.{}", version.number.0, version.number.1));
    let names: Vec<String> =
        targets.iter().map(|Target { architecture, .. }| format!("`{architecture}`")).collect();
    let targets = (!names.is_empty()).then(|| names.join(" or "));
    let needs = version.into_iter().chain(targets).collect::<Vec<_>>().join(" and ");
    Some(match when(space, applied) {
        Some(when) => format!("- {needs}, with {when}."),
        None => format!("- {needs}."),
    })
}

/// Keeps a message, which is plain text with code in backticks, from being read as links or HTML.
fn escaped(message: &str) -> String {
    let (mut text, mut is_code) = (String::with_capacity(message.len()), false);
    for character in message.chars() {
        is_code ^= character == '`';
        if !is_code && matches!(character, '[' | ']' | '<' | '>' | '*' | '_' | '\\') {
            text.push('\\');
        }
        text.push(if character.is_control() { ' ' } else { character });
    }
    text
}
