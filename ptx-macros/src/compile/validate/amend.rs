//! The entries that change the slots of forms.

use super::definitions::{Definitions, add_new};
use super::{forms, select, words};
use crate::compile::entry::{Amendment, Entry, Standing};
use crate::compile::error::Result;
use crate::compile::family::{Family, Form, Modifier, Operand, split_words};
use crate::compile::notation::{self, OperandKind, Word};

pub(super) fn apply(
    family: &mut Family,
    amendment: &Amendment,
    entry: &Entry,
    definitions: &Definitions<'_>,
) -> Result<()> {
    let subject = match amendment {
        Amendment::Rename { old: word, .. }
        | Amendment::Optional(word)
        | Amendment::Expand { old: word, .. }
        | Amendment::TolerateForm(word)
        | Amendment::Inline(word) => Some(word),
        Amendment::AddMembers(definition, _) => Some(&definition.name),
        Amendment::AddModifiers(..) => None,
    };
    subject.map_or(Ok(()), |word| words::check_known(family, word))?;
    let mut has_changed = false;
    for index in select::forms(family, entry)? {
        let form = &mut family.forms[index];
        if amend(form, amendment, entry, definitions)? {
            has_changed = true;
            form.is_amended |=
                !matches!(amendment, Amendment::AddMembers(..) | Amendment::TolerateForm(_));
        }
    }
    if has_changed {
        Ok(())
    } else {
        Err(subject.map_or(&entry.at, |word| &word.at).error("this entry changes no form"))
    }
}

/// Returns whether the form changed.
fn amend(
    form: &mut Form,
    amendment: &Amendment,
    entry: &Entry,
    definitions: &Definitions<'_>,
) -> Result<bool> {
    let scope = form.scope;
    let mut has_changed = false;
    match amendment {
        Amendment::Rename { old, new } => {
            // Alternatives written in place have no name, so any of them names their slot.
            let is_meant = |slot: &Modifier| {
                slot.has_field()
                    && (slot.label == old.text
                        || (!slot.is_variable && slot.spellings.contains(&old.text)))
            };
            if let Some(slot) = form.modifiers_mut().find(|slot| is_meant(slot)) {
                (slot.is_variable, slot.label, has_changed) =
                    (slot.is_choice(), new.text.clone(), true);
            }
            if let Some(operand) = form.operands.iter_mut().find(|operand| operand.word == old.text)
            {
                (operand.word, has_changed) = (new.text.clone(), true);
            }
        }
        Amendment::AddModifiers(pieces, standing) => {
            let first = form.head.len();
            forms::append_modifiers(&mut form.head, pieces, scope, &entry.at, definitions)?;
            for slot in form.head[first..].iter_mut().filter(|_| *standing == Standing::Tolerated) {
                if slot.group == 0 {
                    return Err(entry.at.hinted(
                        "a modifier that every instruction must have cannot be merely tolerated",
                        "put it in braces, as in `tolerate {.uni}`, or write `also`",
                    ));
                }
                slot.tolerated.clone_from(&slot.spellings);
            }
            has_changed = true;
        }
        Amendment::AddMembers(definition, standing) => {
            for slot in form
                .modifiers_mut()
                .filter(|slot| slot.is_variable && slot.label == definition.name.text)
            {
                let first = slot.spellings.len();
                add_new(&mut slot.spellings, definitions.members(definition, scope)?);
                if *standing == Standing::Tolerated {
                    slot.tolerated.extend_from_slice(&slot.spellings[first..]);
                }
                has_changed = true;
            }
        }
        Amendment::TolerateForm(name) => {
            has_changed = form.name == name.text;
            form.is_tolerated |= has_changed;
        }
        Amendment::Optional(word) => {
            // Groups are numbered by their first slot, and these numbers are above all of those.
            for (group, slot) in (form.head.len() + 1..)
                .zip(form.head.iter_mut().skip(1))
                .filter(|(_, slot)| slot.label == word.text)
            {
                (*slot, has_changed) = (forms::optional(slot.clone(), group), true);
            }
            let group = unused_number(form);
            if let Some(operand) = form
                .operands
                .iter_mut()
                .find(|operand| operand.word == word.text && operand.has_field())
            {
                (operand.group, has_changed) = (group, true);
            }
        }
        Amendment::Inline(word) => {
            for operand in form.operands.iter_mut().filter(|operand| {
                !matches!(operand.kind, OperandKind::Number | OperandKind::Address)
            }) {
                has_changed |=
                    operand.modifier.take_if(|selector| selector.label == word.text).is_some();
            }
        }
        Amendment::Expand { old, new } => has_changed = expand(form, old, new, definitions)?,
    }
    Ok(has_changed)
}

fn unused_number(form: &Form) -> usize {
    form.operands.iter().map(|operand| operand.group.max(operand.bracket)).max().unwrap_or_default()
        + 1
}

fn expand(
    form: &mut Form,
    old: &Word,
    new: &[notation::Operand],
    definitions: &Definitions<'_>,
) -> Result<bool> {
    let Some(index) = form.operands.iter().position(|operand| operand.word == old.text) else {
        return Ok(false);
    };
    let (offset, replaced) = (unused_number(form), &form.operands[index]);
    let mut operands = Vec::new();
    for written in new {
        // Inside the old operand's group and brackets, unless it has its own.
        let nested = |own: usize, outer: usize| if own == 0 { outer } else { own + offset };
        let written = notation::Operand {
            group: nested(written.group, replaced.group),
            bracket: nested(written.bracket, replaced.bracket),
            ..written.clone()
        };
        let operand = forms::operand(&written, form.scope, definitions)?;
        operands.push(Operand {
            follows_pipe: operand.follows_pipe || (operands.is_empty() && replaced.follows_pipe),
            ..operand
        });
    }
    form.operands.splice(index..=index, operands);
    Ok(true)
}

/// Extends the opcode of each form whose first slots spell `opcode`.
pub(super) fn mark_opcode(family: &mut Family, opcode: &Word) -> Result<()> {
    let words = split_words(&opcode.text);
    let mut is_used = false;
    for form in &mut family.forms {
        let names = |(slot, word): (&Modifier, &&str)| {
            slot.label == *word || slot.spellings.iter().any(|spelling| spelling == word)
        };
        if form.head.len() >= words.len() && form.head.iter().zip(&words).all(names) {
            form.opcode_length = form.opcode_length.max(words.len());
            is_used = true;
        }
    }
    if is_used {
        return Ok(());
    }
    words.iter().try_for_each(|word| {
        words::check_known(family, &Word { text: (*word).to_owned(), at: opcode.at.clone() })
    })?;
    Err(opcode.at.hinted(
        format!("no form starts with `{}`", opcode.text),
        "write the first words of a form in their order, optional ones too, without braces",
    ))
}
