//! Comparing two modules, part by part.

use foldhash::{HashMap, HashSet};

use super::align::Alignment;
use super::change::{Change, ChangedLine, Status};
use super::listing::{Line, Listing, listings};
use crate::base::line_index::LineIndex;
use crate::edit::document::Document;
use crate::edit::error::EditError;
use crate::instruction::set::InstructionSet;
use crate::tree::variable::VariableDeclaration;

/// A line that only one side has: that side, which is 0 for the old one, its offset and its text.
type Difference = (usize, usize, String);

impl<I: InstructionSet> Document<I> {
    /// Returns the parts in which `new` differs from this document. With none, they are the same program.
    ///
    /// The module [`diff`](crate::diff) says what counts as a difference.
    ///
    /// # Errors
    ///
    /// Only for a module past [`MAX_LISTED_BYTES`](crate::limits::MAX_LISTED_BYTES).
    pub fn diff(&self, new: &Self) -> Result<Vec<Change>, EditError> {
        changes(Some(self), Some(new))
    }
}

/// Does what [`Document::diff`] does, for a module that one of two libraries may lack.
pub fn changes<I: InstructionSet>(
    old: Option<&Document<I>>,
    new: Option<&Document<I>>,
) -> Result<Vec<Change>, EditError> {
    if old.map(Document::as_bytes) == new.map(Document::as_bytes) {
        return Ok(Vec::new());
    }
    let [old_parts, new_parts] =
        [old, new].map(|side| side.map_or(Ok(Vec::new()), |it| listings(it.module())));
    let texts = [old, new].map(|side| side.map_or(&[][..], Document::as_bytes));
    Ok(compare_parts(&old_parts?, &new_parts?, texts.map(LineIndex::new)))
}

/// Returns the changes to the old parts in their order, and then the new parts.
fn compare_parts(
    old: &[Listing<'_>],
    new: &[Listing<'_>],
    lines: [LineIndex<'_>; 2],
) -> Vec<Change> {
    let mut changes = Vec::new();
    let mut report = |status, part: &Listing<'_>, differences: Vec<Difference>| {
        let placed = |(side, offset, text): Difference| ChangedLine {
            is_added: side == 1,
            line: lines[side].line_and_column(offset).0,
            text,
        };
        if !differences.is_empty() {
            let lines = differences.into_iter().map(placed).collect();
            changes.push(Change {
                status,
                subject: part.subject,
                name: part.name.to_owned(),
                lines,
            });
        }
    };
    let whole = |side, part: &Listing<'_>| part.lines.iter().map(|it| only_in(side, it)).collect();
    let mut unmet =
        HashMap::from_iter(new.iter().map(|part| ((part.subject, &part.stable_name), part)));
    for part in old {
        match unmet.remove(&(part.subject, &part.stable_name)) {
            Some(other) => report(Status::Changed, part, compare([part, other])),
            None => report(Status::Removed, part, whole(0, part)),
        }
    }
    for part in new.iter().filter(|part| unmet.contains_key(&(part.subject, &part.stable_name))) {
        report(Status::Added, part, whole(1, part));
    }
    changes
}

fn only_in(side: usize, line: &Line) -> Difference {
    (side, line.offset, line.text.clone())
}

/// Returns the lines in which two versions of a part differ.
///
/// An idle label, which nothing names, is never shown. But where a branch is added or removed, its
/// label is idle on one side only. So the parts are aligned with and without such labels, and the
/// shorter answer wins.
fn compare(parts: [&Listing<'_>; 2]) -> Vec<Difference> {
    let named = parts.map(|part| {
        let mut named = vec![false; part.registers.len()];
        let uses = part.lines.iter().filter(|line| !line.is_label).flat_map(|line| &line.locals);
        uses.for_each(|&name| named[name as usize] = true);
        named
    });
    let is_idle = |side: usize, line: &Line| {
        line.is_label && !line.locals.iter().any(|&name| named[side][name as usize])
    };
    let differences = |keeps_idle: bool| {
        let lines = [0, 1].map(|side| {
            Vec::from_iter(parts[side].lines.iter().filter(|it| keeps_idle || !is_idle(side, it)))
        });
        let alignment = Alignment::new([&lines[0], &lines[1]], parts.map(|it| it.registers.len()));
        let mut found = retyped_registers(parts, &alignment);
        for (side, gap) in alignment.gaps().flat_map(|gap| gap.into_iter().enumerate()) {
            let shown = lines[side][gap].iter().filter(|line| !is_idle(side, line));
            found.extend(shown.map(|line| only_in(side, line)));
        }
        found
    };
    let without_idle = differences(false);
    let has_idle = (0..2).any(|side| parts[side].lines.iter().any(|line| is_idle(side, line)));
    let with_idle = (has_idle && !without_idle.is_empty()).then(|| differences(true));
    with_idle.filter(|it| it.len() <= without_idle.len()).unwrap_or(without_idle)
}

/// Returns the declarations of the registers that are partners, and differ in type.
fn retyped_registers(parts: [&Listing<'_>; 2], alignment: &Alignment<'_>) -> Vec<Difference> {
    let (mut found, mut shown) = (Vec::new(), HashSet::default());
    for names in alignment.partners() {
        let registers = [0, 1].map(|side| parts[side].registers[names[side]]);
        let type_of = |it: &VariableDeclaration| (it.type_, it.vector, it.alignment);
        let [old, new] = registers.map(|register| register.map(|(it, _)| type_of(it)));
        for (side, register) in registers.into_iter().enumerate().filter(|_| old != new) {
            if let Some((variable, declarator)) = register
                && shown.insert((side, declarator.span.start()))
            {
                let text = variable.with_declarators(vec![declarator.clone()]).to_string();
                found.push((side, declarator.span.start(), text));
            }
        }
    }
    found
}
