//! What each form takes and needs, in words. Its rustdoc and the catalogue of `ptx-core` both show this.

mod conditions;
mod line;
mod markdown;
mod operands;

use super::entry::Effect;
use super::family::{Family, Form};
use super::instances::{Applied, Space};
use conditions::{Phrase, phrase, when};
pub(super) use line::line;
pub(super) use markdown::markdown;

/// The description of one form. Each string is one line of plain text, with code in backticks.
pub(super) struct Page<'a> {
    pub(super) form: &'a Form,
    /// The form's line, without the modifiers that are only tolerated.
    pub(super) syntax: String,
    pub(super) example: Option<String>,
    /// The role and the type of each operand.
    pub(super) operands: Vec<(String, String)>,
    /// The slot and the spelling of each value that the rules refuse in this form.
    pub(super) refused: Vec<(usize, &'a str)>,
    pub(super) rules: Vec<String>,
    /// The index of each `since` entry among the rules, and its condition, which may be empty.
    pub(super) gates: Vec<(usize, String)>,
    /// The doc comments of the entries that bear on the form.
    notes: Vec<&'a str>,
}

/// Returns the page of each form.
pub(super) fn pages<'a>(family: &'a Family, spaces: &[Space<'a>]) -> Vec<Page<'a>> {
    let page = |(index, space): (usize, &Space<'a>)| {
        Page::new(space.listed_only(family).as_ref().unwrap_or(space), &spaces[..index])
    };
    spaces.iter().enumerate().map(page).collect()
}

impl<'a> Page<'a> {
    fn new(space: &Space<'a>, earlier: &[Space<'a>]) -> Self {
        let mut page = Self {
            form: space.form,
            syntax: line::listed_line(space.form),
            example: space.example(earlier),
            operands: operands::roles_and_types(space),
            refused: Vec::new(),
            rules: Vec::new(),
            gates: Vec::new(),
            notes: Vec::new(),
        };
        for (index, applied) in space.rules.iter().enumerate().filter(|(_, each)| each.may_apply) {
            page.notes.extend(Some(applied.rule.docs.trim_end()).filter(|docs| !docs.is_empty()));
            if let Effect::Since(..) = applied.rule.effect {
                page.gates.push((index, when(space, applied).unwrap_or_default()));
            } else if let Some((slot, values)) = space.refused_by(applied)
                && space.slots[slot].modifier.is_variable
                && !values.contains(&"")
            {
                // Leaving the values out of their list says it best.
                page.refused.extend(values.into_iter().map(|value| (slot, value)));
            } else {
                page.rules.extend(rule(space, applied));
            }
        }
        page.rules.dedup();
        page
    }
}

/// Says a `match`, `require` or `forbid` entry in words, if an instruction of the form can break it.
fn rule<'a>(space: &Space<'a>, applied: &Applied<'a>) -> Option<String> {
    if !space.is_possible(&[&applied.is_broken]) {
        return None;
    }
    let when = when(space, applied);
    let mut text = match (applied.rule.effect.needed().map(|needed| phrase(space, needed)), when) {
        (Some(Phrase::Words(needed, _)), Some(when)) => format!("With {when}, it needs {needed}"),
        (Some(Phrase::Words(needed, _)), None) => format!("It needs {needed}"),
        (_, when) => format!("It cannot have {}", when?),
    };
    if let Effect::Require(_, Some(reason)) | Effect::Forbid(Some(reason)) = &applied.rule.effect {
        text = format!("{text}: {}", reason.replace(char::is_control, " "));
    }
    Some(text + ".")
}
