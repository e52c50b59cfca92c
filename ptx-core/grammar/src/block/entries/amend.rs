//! The entries that change the slots of forms.

use super::reader::{Reader, any_word};
use super::select;
use crate::block::family::{Form, MAX_VALUES, Modifier};
use crate::block::notation::{self, Word};
use crate::block::problem::{Result, add_new};
use crate::block::read::cursor::Cursor;
use crate::block::read::modifiers::{definitions, dotted, pieces, starts_definition};
use crate::block::read::operands::operands;
use crate::block::validate::forms;
use crate::table::{OperandKind, split_words};

/// Applies `change` to the forms that the entry picks. It is an error if it returns false for all.
fn change_forms(
    reader: &mut Reader<'_>,
    subject: Option<&Word>,
    change: &dyn Fn(&mut Form) -> Result<bool>,
) -> Result<()> {
    subject.map(|word| reader.known(word)).transpose()?;
    let mut has_changed = false;
    for index in select::forms(reader)? {
        has_changed |= change(&mut reader.family.forms[index])?;
    }
    let at = subject.map_or(reader.entry.at, |word| word.at);
    if has_changed { Ok(()) } else { Err(at.error("this entry changes no form")) }
}

/// Notes whether the slots of `form` have changed, so that its written line no longer shows them.
fn amended(form: &mut Form, has_changed: bool) -> Result<bool> {
    form.is_amended |= has_changed;
    Ok(has_changed)
}

fn words(cursor: &mut Cursor<'_>) -> Result<Vec<Word>> {
    cursor.separated(",", |cursor| any_word(cursor, "a modifier or an operand"))
}

pub(super) fn rename(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<()> {
    let old = words(cursor)?;
    cursor.expect_keyword("as")?;
    let is_dotted = old[0].text.starts_with('.');
    let new = if is_dotted { dotted(cursor) } else { cursor.name("the operand's new name") }?.text;
    if let Some(odd) = old.iter().find(|word| word.text.starts_with('.') != is_dotted) {
        return Err(odd.at.error("a modifier and an operand cannot get the same name"));
    }
    old.iter().try_for_each(|old| rename_one(reader, old, &new))
}

fn rename_one(reader: &mut Reader<'_>, old: &Word, new: &str) -> Result<()> {
    reader.renames.push((old.text.clone(), new.to_owned()));
    // Alternatives written in place have no name, so any of them names their slot.
    let is_meant = |slot: &&mut Modifier| {
        slot.has_field()
            && (slot.label == old.text || (!slot.is_variable && slot.spellings.contains(&old.text)))
    };
    change_forms(reader, Some(old), &|form| {
        let mut has_changed = false;
        if let Some(slot) = form.modifiers_mut().find(is_meant) {
            (slot.is_variable, slot.label, has_changed) = (slot.is_choice(), new.to_owned(), true);
        }
        if let Some(operand) = form.operands.iter_mut().find(|operand| operand.word == old.text) {
            (operand.word, has_changed) = (new.to_owned(), true);
        }
        amended(form, has_changed)
    })
}

pub(super) fn tolerate(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<()> {
    if cursor.peek_word().is_none() || starts_definition(cursor) {
        return add(reader, cursor, true);
    }
    cursor.separated(",", Cursor::type_name)?.iter().try_for_each(|name| {
        change_forms(reader, Some(name), &|form| {
            form.is_tolerated |= form.name == name.text;
            Ok(form.name == name.text)
        })
    })
}

/// Reads the values or the modifiers of an `also` or `tolerate` entry.
pub(super) fn add(
    reader: &mut Reader<'_>,
    cursor: &mut Cursor<'_>,
    is_tolerated: bool,
) -> Result<()> {
    if starts_definition(cursor) {
        return add_values(reader, cursor, is_tolerated);
    }
    let (added, at, known) = (pieces(cursor, false)?, reader.entry.at, reader.definitions);
    if added.is_empty() {
        return Err(cursor.expected("modifiers such as `{.uni}`, or a definition"));
    }
    change_forms(reader, None, &|form| {
        let first = form.head.len();
        forms::append_modifiers(&mut form.head, &added, form.scope, at, known)?;
        for slot in form.head[first..].iter_mut().filter(|_| is_tolerated) {
            if slot.group == 0 {
                return Err(at.hinted(
                    "a modifier that every instruction must have cannot be merely tolerated",
                    "put it in braces, as in `tolerate {.uni}`, or write `also`",
                ));
            }
            slot.tolerated.clone_from(&slot.spellings);
        }
        amended(form, true)
    })
}

fn add_values(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>, is_tolerated: bool) -> Result<()> {
    let known = reader.definitions;
    for definition in definitions(cursor)? {
        let name = &definition.name;
        change_forms(reader, Some(name), &|form| {
            let (scope, mut has_changed) = (form.scope, false);
            for slot in
                form.modifiers_mut().filter(|slot| slot.is_variable && slot.label == name.text)
            {
                let first = slot.spellings.len();
                add_new(&mut slot.spellings, known.members(&definition, scope)?);
                if is_tolerated {
                    slot.tolerated.extend_from_slice(&slot.spellings[first..]);
                }
                has_changed = true;
            }
            Ok(has_changed)
        })?;
        reader.family.added.push(definition);
    }
    Ok(())
}

fn unused_number(form: &Form) -> usize {
    1 + form.operands.iter().map(|operand| operand.group.max(operand.bracket)).max().unwrap_or(0)
}

pub(super) fn optional(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<()> {
    words(cursor)?.iter().try_for_each(|word| {
        change_forms(reader, Some(word), &|form| {
            let mut has_changed = false;
            let slots = form.head.iter_mut().enumerate().skip(1);
            for (index, slot) in slots.filter(|(_, slot)| slot.label == word.text) {
                // Other groups count up from 1, also those that a later `also` adds.
                (*slot, has_changed) = (forms::optional(slot.clone(), usize::MAX - index), true);
            }
            let (group, mut operands) = (unused_number(form), form.operands.iter_mut());
            if let Some(operand) =
                operands.find(|operand| operand.word == word.text && operand.has_field())
            {
                (operand.group, has_changed) = (group, true);
            }
            amended(form, has_changed)
        })
    })
}

pub(super) fn inline(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<()> {
    words(cursor)?.iter().try_for_each(|word| {
        change_forms(reader, Some(word), &|form| {
            let mut has_changed = false;
            for operand in &mut form.operands {
                let can_hold_it =
                    !matches!(operand.kind, OperandKind::Number | OperandKind::Address);
                let selector =
                    operand.modifier.take_if(|slot| can_hold_it && slot.label == word.text);
                has_changed |= selector.is_some();
            }
            amended(form, has_changed)
        })
    })
}

/// Leaves each selector that is one of `patterns` in its operand. A pattern elsewhere is an error.
pub(super) fn inline_patterns(reader: &mut Reader<'_>, patterns: &[String]) {
    let is_open = |slot: &Modifier| slot.spellings.iter().any(|value| patterns.contains(value));
    for form in &mut reader.family.forms {
        for operand in form.operands.iter_mut().filter(|it| it.kind != OperandKind::Address) {
            operand.modifier.take_if(|slot| is_open(slot));
        }
        if let Some(slot) = form.modifiers().find(|slot| is_open(slot)) {
            let message = format!("`{}` has more than {MAX_VALUES} values", slot.label);
            reader.problems.errors.push(form.written.at.error(message));
        }
    }
}

pub(super) fn expand(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<()> {
    let (old, known) = (cursor.name("the name of an operand")?, reader.definitions);
    cursor.expect("=")?;
    let new = operands(cursor)?;
    if new.is_empty() {
        return Err(cursor.expected("operands"));
    }
    change_forms(reader, Some(&old), &|form| {
        let Some(index) = form.operands.iter().position(|operand| operand.word == old.text) else {
            return Ok(false);
        };
        let (offset, replaced) = (unused_number(form), &form.operands[index]);
        // Inside the old operand's group and brackets, unless it has its own.
        let nested = |own: usize, outer: usize| if own == 0 { outer } else { own + offset };
        let mut operands = Vec::new();
        for written in &new {
            let written = notation::Operand {
                group: nested(written.group, replaced.group),
                bracket: nested(written.bracket, replaced.bracket),
                ..written.clone()
            };
            operands.push(forms::operand(&written, form.scope, known)?);
        }
        operands[0].follows_pipe |= replaced.follows_pipe;
        form.operands.splice(index..=index, operands);
        amended(form, true)
    })
}

/// Extends the opcode of each form whose first slots spell one of the entry's.
pub(super) fn opcode(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<()> {
    let opcodes =
        cursor.separated(",", |cursor| Ok((cursor.word("an opcode")?, dotted(cursor)?)))?;
    for (mnemonic, rest) in opcodes {
        let (text, at) = (mnemonic.text + &rest.text, mnemonic.at.through(rest.at));
        let (words, mut is_used) =
            (Vec::from_iter(split_words(&text)), !reader.unread_text.is_empty());
        let names = |(slot, word): (&Modifier, &&str)| {
            slot.label == *word || slot.spellings.iter().any(|spelling| spelling == word)
        };
        for form in &mut reader.family.forms {
            if form.head.len() >= words.len() && form.head.iter().zip(&words).all(names) {
                (form.opcode_length, is_used) = (form.opcode_length.max(words.len()), true);
            }
        }
        if !is_used {
            for word in words {
                reader.known(&Word { text: word.to_owned(), at })?;
            }
            return Err(at.hinted(
                format!("no form starts with `{text}`"),
                "write the first words of a form in their order, optional ones too, without braces",
            ));
        }
    }
    Ok(())
}
