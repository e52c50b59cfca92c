//! The names that a block pins: with `as` after a form, and with the entries `family`, `name` and `merge`.

use std::mem::take;

use super::reader::{Merge, Reader};
use super::{outline, select};
use crate::block::notation::Word;
use crate::block::problem::{Result, add_new, suggestion};
use crate::block::read::cursor::Cursor;
use crate::collect::CollectVec;

fn unused_name(reader: &Reader<'_>, cursor: &mut Cursor<'_>) -> Result<String> {
    let Word { text, at } = cursor.type_name()?;
    if reader.family.is_form(&text) || reader.family.name == text {
        let hint = "give each form, and the family, a name of its own";
        return Err(at.hinted(format!("the name `{text}` is pinned twice"), hint));
    }
    Ok(text)
}

/// Applies each `as Name`. A form that repeats a name is merged into the first that has it.
pub(super) fn written_names(reader: &mut Reader<'_>) {
    for index in 0..reader.family.forms.len() {
        let Some(name) = reader.family.forms[index].written.name.clone() else { continue };
        match reader.family.forms.iter().position(|form| form.name == name.text) {
            Some(target) => merge_form(reader, index, target, &name),
            None => reader.family.forms[index].name = name.text,
        }
    }
}

pub(super) fn family(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<()> {
    if !reader.family.name.is_empty() {
        return Err(cursor
            .place()
            .error(format!("the family is already named `{}`", reader.family.name)));
    }
    reader.family.name = unused_name(reader, cursor)?;
    reader.family.docs += &take(&mut reader.entry.docs);
    Ok(())
}

/// Returns the forms that fit the entry's outline and condition: exactly one, unless it `takes_all`.
///
/// So a form's place in the block never decides, and a newer manual cannot move a name.
fn taken_forms(
    reader: &Reader<'_>,
    cursor: &mut Cursor<'_>,
    takes_all: bool,
) -> Result<Vec<usize>> {
    let (forms, mut at) = (&reader.family.forms, reader.entry.at);
    let mut picked = select::forms(reader)?;
    let mut what = "entry";
    if let Some(outline) = outline::read(cursor)? {
        (at, what) = (outline.at, "outline");
        picked.retain(|&index| outline::fits(&outline, &forms[index].written));
        if picked.is_empty() {
            return Err(outline::misfit(&reader.family, &outline));
        }
    }
    if let ([first, second, ..], false) = (&picked[..], takes_all) {
        let (count, first, second) =
            (picked.len(), &forms[*first].lines[0], &forms[*second].lines[0]);
        return Err(at.hinted(
            format!("{count} forms fit this {what}, among them `{first}` and `{second}`"),
            "after `for`, write the modifiers or the operands that set one apart",
        ));
    }
    let first = picked.first().map(|&index| &forms[index].lines[0]);
    let first = first.ok_or_else(|| at.error("no form fits this entry"))?;
    picked.retain(|&index| {
        forms[index].name.is_empty() && reader.merges.iter().all(|merge| merge.index != index)
    });
    if picked.is_empty() {
        return Err(at.error(format!("another entry already names or merges `{first}`")));
    }
    Ok(picked)
}

pub(super) fn name(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<()> {
    let name = unused_name(reader, cursor)?;
    let index = taken_forms(reader, cursor, false)?[0];
    reader.family.forms[index].name = name;
    reader.family.forms[index].docs += &take(&mut reader.entry.docs);
    Ok(())
}

pub(super) fn merge(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<()> {
    let takes_all = cursor.eat_keyword("all");
    cursor.expect_keyword("into")?;
    let into = cursor.type_name()?;
    let names = reader.family.forms.iter().map(|form| form.name.as_str()).collect_vec();
    let Some(target) = names.iter().position(|name| *name == into.text) else {
        let hint =
            suggestion(&into.text, names.into_iter().filter(|name| !name.is_empty()).collect_vec());
        return Err(into.at.hinted(format!("no entry names a form `{}`", into.text), hint));
    };
    reader.family.forms[target].docs += &take(&mut reader.entry.docs);
    for index in taken_forms(reader, cursor, takes_all)? {
        merge_form(reader, index, target, &into);
    }
    Ok(())
}

fn merge_form(reader: &mut Reader<'_>, index: usize, target: usize, into: &Word) {
    let form = &reader.family.forms[index];
    let (line, docs) = (form.lines[0].clone(), form.docs.clone());
    let words = form.head.iter().flat_map(|slot| slot.words()).map(str::to_owned).collect_vec();
    add_new(&mut reader.family.forms[target].lines, [line.clone()]);
    reader.family.forms[target].docs += &docs;
    reader.merges.push(Merge { index, into: into.clone(), line, words });
}

pub(super) fn drop_merged(reader: &mut Reader<'_>) {
    let mut is_kept = (0..).map(|index| reader.merges.iter().all(|merge| merge.index != index));
    reader.family.forms.retain(|_| is_kept.next() == Some(true));
}

/// Checks that each kept form, with its amendments, has every word of those merged into it.
pub(super) fn check_merges(reader: &mut Reader<'_>) {
    for Merge { into, line, words, .. } in &reader.merges {
        let kept = reader.family.forms.iter().filter(|form| form.name == into.text);
        let known =
            kept.flat_map(|form| form.modifiers()).flat_map(|slot| slot.words()).collect_vec();
        if let Some(lost) = words.iter().find(|word| !known.contains(&word.as_str())) {
            reader.problems.errors.push(into.at.hinted(
                format!("`{}` cannot stand for `{line}`: it lacks `{lost}`", into.text),
                "merge only a form whose every text the other form reads",
            ));
        }
    }
}
