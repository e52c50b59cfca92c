//! The description of one form.

use super::conditions::{Phrase, phrase, when};
use super::{line, operands};
use crate::block::family::{Entry, Form};
use crate::block::instances::probe::Probe;
use crate::block::instances::space::Space;
use crate::block::tables::leak_text;
use crate::evaluate::{Instance, each_slot};
use crate::page::FormPage;
use crate::rule::{Effect, Rule};
use crate::table;

/// Each string is one line of plain text, with code in backticks.
pub(super) struct Page<'a> {
    pub form: &'a Form,
    pub table: &'static table::Form,
    pub example: Option<String>,
    /// The role and the type of each operand.
    pub operands: Vec<(String, String)>,
    /// The slot and the spelling of each value that the rules refuse in this form.
    pub refused: Vec<(usize, &'a str)>,
    pub rules: Vec<String>,
    /// The index of each `since` entry among the rules, and its condition, which may be empty.
    pub gates: Vec<(usize, String)>,
    /// The doc comments of the entries that bear on the form.
    pub notes: Vec<&'a str>,
}

impl<'a> Page<'a> {
    pub fn new(entries: &'a [Entry], space: &Space<'a>, earlier: &[Space<'_>]) -> Self {
        let (mut refused, mut rules, mut gates, mut notes): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) =
            Default::default();
        for (index, rule) in space.rules() {
            notes.extend(Some(entries[index].docs.trim_end()).filter(|docs| !docs.is_empty()));
            if let Effect::Since(_) = rule.effect {
                gates.push((index, when(space, rule).unwrap_or_default()));
            } else if let Some(breach) = space.find(&|probe| probe.breaks(rule)) {
                // A rule that only refuses some values is shown by leaving them out of their list.
                let mut slots = each_slot(breach.slots_seen(), space.slots.len());
                match slots.find_map(|slot| refused_values(space, rule, slot)) {
                    Some(values) => refused.extend(values),
                    None => rules.extend(sentence(space, rule)),
                }
            }
        }
        rules.dedup();
        let (example, operands) = (space.example(earlier), operands::roles_and_types(space));
        Self {
            form: space.form,
            table: space.table,
            example,
            operands,
            refused,
            rules,
            gates,
            notes,
        }
    }

    /// Returns the page as the catalogue keeps it.
    pub fn stored(&self) -> FormPage {
        let (mut variables, mut refused, mut tolerated) = (0, Vec::new(), Vec::new());
        for (index, (written, slot)) in
            (0_u8..).zip(self.form.modifiers().zip(self.table.modifiers))
        {
            variables |= u32::from(written.is_variable) << index;
            for (code, value) in slot.choices() {
                if self.refused.contains(&(index.into(), value)) {
                    refused.extend([index, code]);
                } else if written.tolerated.iter().any(|other| other == value) {
                    tolerated.extend([index, code]);
                }
            }
        }
        let operands = self.operands.iter().map(|(role, type_)| format!("{role}\t{type_}\n"));
        let gates = self.gates.iter().map(|(rule, when)| format!("{rule}\t{when}\n"));
        FormPage {
            syntax: line::listed_line(self.form).leak(),
            example: leak_text(self.example.as_deref().unwrap_or_default()),
            operands: String::from_iter(operands).leak(),
            rules: self.rules.join("\n").leak(),
            gates: String::from_iter(gates).leak(),
            variables,
            refused: refused.leak(),
            tolerated: tolerated.leak(),
            is_tolerated: self.form.is_tolerated,
        }
    }
}

/// Returns the values of a variable that `rule` refuses, if it refuses nothing else.
fn refused_values(
    space: &Space<'_>,
    rule: &Rule,
    slot: usize,
) -> Option<Vec<(usize, &'static str)>> {
    space.form.modifiers().nth(slot).filter(|written| written.is_variable)?;
    let mut values = space.slots[slot].values.clone();
    values.retain(|&value| {
        !space.is_possible(&|probe| probe.spelling(slot) == value && !rule.is_broken(probe))
    });
    let breaks_otherwise =
        |probe: &Probe<'_>| !values.contains(&probe.spelling(slot)) && probe.breaks(rule);
    let is_all = !values.contains(&"") && !space.is_possible(&breaks_otherwise);
    is_all.then(|| values.iter().map(|&value| (slot, value)).collect())
}

/// Says a `match`, `require` or `forbid` entry in words.
fn sentence(space: &Space<'_>, rule: &Rule) -> Option<String> {
    let mut text =
        match (rule.needed().map(|needed| phrase(space, needed, true)), when(space, rule)) {
            (Some(Phrase::Words(needed, _)), Some(when)) => {
                format!("With {when}, it needs {needed}")
            }
            (Some(Phrase::Words(needed, _)), None) => format!("It needs {needed}"),
            (_, when) => format!("It cannot have {}", when?),
        };
    if let Effect::Require(_, Some(reason)) | Effect::Forbid(Some(reason)) = rule.effect {
        text = format!("{text}: {}", reason.replace(char::is_control, " "));
    }
    Some(text + ".")
}
