//! The entries `family`, `name` and `merge`.

use super::{outline, select};
use crate::compile::entry::{Entry, EntryKind};
use crate::compile::error::{Errors, Result, suggestion};
use crate::compile::family::Family;
use crate::compile::notation::{Line, Word};

/// A form that was dropped in favour of another.
pub(super) struct Merge {
    index: usize,
    into: Word,
    line: String,
    words: Vec<String>,
}

fn is_merged(merges: &[Merge], index: usize) -> bool {
    merges.iter().any(|merge| merge.index == index)
}

/// Returns the merges if all pins hold. If not, other entries may name a form that has no name.
pub(super) fn apply(
    family: &mut Family,
    entries: &[Entry],
    errors: &mut Errors,
) -> Option<Vec<Merge>> {
    let errors_so_far = errors.count();
    let mut merges = Vec::new();
    // Names by outline go first, so that those by position count only the forms that are left.
    let (outlined, others): (Vec<&Entry>, Vec<&Entry>) =
        entries.iter().partition(|entry| matches!(entry.kind, EntryKind::Name(_, Some(_))));
    for entry in outlined.into_iter().chain(others) {
        errors.keep(match &entry.kind {
            EntryKind::Family(name) if !family.name.is_empty() => {
                Err(name.at.error(format!("the family is already named `{}`", family.name)))
            }
            EntryKind::Family(name) => unused(family, name).map(|name| family.name = name),
            EntryKind::Name(name, outline) => pin(family, name, outline.as_ref(), entry, &merges),
            EntryKind::Merge { into, takes_all, outline } => {
                merge(family, into, *takes_all, outline.as_ref(), entry, &mut merges)
            }
            _ => Ok(()),
        });
    }
    let mut indices = 0..;
    family.forms.retain(|_| indices.next().is_some_and(|index| !is_merged(&merges, index)));
    (errors.count() == errors_so_far).then_some(merges)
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

/// Returns the forms that a `name` or `merge` entry takes, of which there is at least one.
fn taken_forms(
    family: &Family,
    outline: Option<&Line>,
    takes_all: bool,
    entry: &Entry,
    merges: &[Merge],
) -> Result<Vec<usize>> {
    let is_free =
        |index: &usize| family.forms[*index].name.is_empty() && !is_merged(merges, *index);
    let mut picked = select::forms(family, entry)?;
    if let Some(outline) = outline {
        picked = outline::fitting(family, outline, &picked, takes_all)?;
        if !takes_all && !is_free(&picked[0]) {
            let line = &family.forms[picked[0]].lines[0];
            return Err(outline
                .at
                .error(format!("another entry already names or merges `{line}`")));
        }
    }
    picked.retain(is_free);
    if picked.is_empty() {
        let hint =
            "`name` and `merge` each take the first form that fits and that no earlier entry took";
        return Err(entry.at.hinted("no form is left for this entry", hint));
    }
    if !takes_all {
        picked.truncate(1);
    }
    Ok(picked)
}

fn pin(
    family: &mut Family,
    name: &Word,
    outline: Option<&Line>,
    entry: &Entry,
    merges: &[Merge],
) -> Result<()> {
    let index = taken_forms(family, outline, false, entry, merges)?[0];
    family.forms[index].name = unused(family, name)?;
    family.forms[index].docs += &entry.docs;
    Ok(())
}

fn merge(
    family: &mut Family,
    name: &Word,
    takes_all: bool,
    outline: Option<&Line>,
    entry: &Entry,
    merges: &mut Vec<Merge>,
) -> Result<()> {
    let Some(target) = family.forms.iter().position(|form| form.name == name.text) else {
        let pinned =
            family.forms.iter().map(|form| form.name.as_str()).filter(|name| !name.is_empty());
        return Err(name.at.hinted(
            format!("no earlier entry names a form `{}`", name.text),
            suggestion(&name.text, pinned),
        ));
    };
    family.forms[target].docs += &entry.docs;
    for index in taken_forms(family, outline, takes_all, entry, merges)? {
        let form = &family.forms[index];
        let (lines, docs) = (form.lines.clone(), form.docs.clone());
        let words = form.head.iter().flat_map(|slot| slot.words()).map(str::to_owned).collect();
        merges.push(Merge { index, into: name.clone(), line: lines[0].clone(), words });
        super::definitions::add_new(&mut family.forms[target].lines, lines);
        family.forms[target].docs += &docs;
    }
    Ok(())
}

impl Merge {
    /// Checks that the kept form, with its amendments, has every word of the dropped one.
    pub(super) fn check(&self, family: &Family) -> Result<()> {
        let kept = family.forms.iter().filter(|form| form.name == self.into.text);
        let known: Vec<&str> =
            kept.flat_map(|form| form.modifiers()).flat_map(|slot| slot.words()).collect();
        let Some(lost) = self.words.iter().find(|word| !known.contains(&word.as_str())) else {
            return Ok(());
        };
        Err(self.into.at.hinted(
            format!("`{}` cannot stand for `{}`: it lacks `{lost}`", self.into.text, self.line),
            "merge only a form whose every text the other form reads",
        ))
    }
}
