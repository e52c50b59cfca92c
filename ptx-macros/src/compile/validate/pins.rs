//! The entries `family`, `name` and `merge`.

use super::select;
use crate::compile::entry::{Entry, EntryKind};
use crate::compile::error::{Errors, Result, suggestion};
use crate::compile::family::Family;
use crate::compile::notation::Word;

/// Returns whether all pins hold. If not, other entries may name a form that has no name.
pub(super) fn apply(family: &mut Family, entries: &[Entry], errors: &mut Errors) -> bool {
    let errors_so_far = errors.count();
    let mut merged = Vec::new();
    for entry in entries {
        errors.keep(match &entry.kind {
            EntryKind::Family(name) if !family.name.is_empty() => {
                Err(name.at.error(format!("the family is already named `{}`", family.name)))
            }
            EntryKind::Family(name) => unused(family, name).map(|name| family.name = name),
            EntryKind::Name(name) => pin(family, name, entry, &merged),
            EntryKind::MergeInto(name) => merge(family, name, entry, &mut merged),
            _ => Ok(()),
        });
    }
    let mut indices = 0..;
    family.forms.retain(|_| indices.next().is_some_and(|index| !merged.contains(&index)));
    errors.count() == errors_so_far
}

fn unused(family: &Family, name: &Word) -> Result<String> {
    if family.is_form(&name.text) || family.name == name.text {
        return Err(name.at.hinted(
            format!("the name `{}` is pinned twice", name.text),
            "give each form, and the family, a name of its own",
        ));
    }
    Ok(name.text.clone())
}

/// The first form that the entry picks among those not yet named or merged.
fn next_form(family: &Family, entry: &Entry, merged: &[usize]) -> Result<usize> {
    let is_free = |index: &usize| family.forms[*index].name.is_empty() && !merged.contains(index);
    let hint =
        "`name` and `merge` each take the first form that fits and that no earlier entry took";
    select::forms(family, entry)?
        .into_iter()
        .find(is_free)
        .ok_or_else(|| entry.at.hinted("no form is left for this entry", hint))
}

fn pin(family: &mut Family, name: &Word, entry: &Entry, merged: &[usize]) -> Result<()> {
    let index = next_form(family, entry, merged)?;
    family.forms[index].name = unused(family, name)?;
    Ok(())
}

fn merge(family: &mut Family, name: &Word, entry: &Entry, merged: &mut Vec<usize>) -> Result<()> {
    let Some(target) = family.forms.iter().position(|form| form.name == name.text) else {
        let pinned =
            family.forms.iter().map(|form| form.name.as_str()).filter(|name| !name.is_empty());
        return Err(name.at.hinted(
            format!("no earlier entry names a form `{}`", name.text),
            suggestion(&name.text, pinned),
        ));
    };
    let index = next_form(family, entry, merged)?;
    let (form, kept) = (&family.forms[index], &family.forms[target]);
    let is_kept =
        |word: &&str| kept.modifiers().any(|slot| slot.words().any(|known| known == *word));
    if let Some(lost) = form.head.iter().flat_map(|slot| slot.words()).find(|word| !is_kept(word)) {
        let message =
            format!("`{}` cannot stand for `{}`: it lacks `{lost}`", name.text, form.lines[0]);
        return Err(name
            .at
            .hinted(message, "merge only a form whose every text the other form reads"));
    }
    let lines = form.lines.clone();
    super::definitions::add_new(&mut family.forms[target].lines, lines);
    merged.push(index);
    Ok(())
}
