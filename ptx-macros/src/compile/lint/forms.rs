//! Forms and operands that no text can reach.

use super::{Lint, Warnings};
use crate::compile::family::{Form, Modifier};
use crate::compile::instances::{Point, Space};

/// With more optional operands than this, their combinations are too many to compare.
const MAX_OPTIONAL_GROUPS: usize = 7;

pub(super) fn check(spaces: &[Space<'_>], warnings: &mut Warnings) {
    // Each form that no text reaches, with the forms that read its text.
    let mut hidden: Vec<(&Form, Vec<usize>)> = Vec::new();
    for (index, space) in spaces.iter().enumerate() {
        let (form, earlier) = (space.form, &spaces[..index]);
        if earlier.iter().any(|other| is_same(other.form, form)) {
            warnings.add(
                Lint::RepeatedForm,
                &form.written.at,
                format_args!("`{}` repeats an earlier form", form.lines[0]),
                "remove it, or write what sets it apart",
            );
        } else if let Some(readers) = space.hidden_by(earlier) {
            hidden.push((form, readers));
        } else {
            check_operands(space, warnings);
        }
    }
    // The manual follows some general forms with many special cases, which are one matter.
    while let Some((form, readers)) = hidden.first().cloned() {
        let count = hidden.len();
        hidden.retain(|(_, others)| *others != readers);
        let others = match count - hidden.len() - 1 {
            0 => String::new(),
            1 => ", and so is that of one later form".to_owned(),
            more => format!(", and so is that of {more} later forms"),
        };
        let lines: Vec<&str> =
            readers.iter().map(|&reader| &*spaces[reader].form.lines[0]).collect();
        warnings.add(
            Lint::UnreachableForm,
            &form.written.at,
            format_args!(
                "no text reaches this form: all of it is read as `{}`{others}",
                lines.join("` or `")
            ),
            "the first form that fits wins, whatever its operands are named: put a narrower form \
             first, tell them apart with `match`, or drop this one with `merge into`",
        );
    }
}

fn is_same(left: &Form, right: &Form) -> bool {
    let is_same_slot = |(left, right): (&Modifier, &Modifier)| left.spellings == right.spellings;
    left.lines[0] == right.lines[0]
        && left.is_amended == right.is_amended
        && left.operands.len() == right.operands.len()
        && left.head.len() == right.head.len()
        && left.modifiers().zip(right.modifiers()).all(is_same_slot)
}

/// Warns of an optional operand that, written without an earlier one, is taken for that one.
fn check_operands(space: &Space<'_>, warnings: &mut Warnings) {
    let operands = &space.form.operands;
    let groups: Vec<usize> =
        (0..operands.len()).filter(|index| space.count(space.slots.len() + index) == 2).collect();
    if !(2..=MAX_OPTIONAL_GROUPS).contains(&groups.len()) {
        return;
    }
    // The parser tries each operand as present first, and so tries these from the last to the first.
    let combinations: Vec<(Point, usize)> = (0..1_usize << groups.len())
        .map(|bits| {
            let mut point = vec![0; space.written_dimensions()];
            for (bit, operand) in groups.iter().rev().enumerate() {
                point[space.slots.len() + operand] = bits >> bit & 1;
            }
            let length =
                (0..operands.len()).filter(|&index| space.is_present_at(index, &point)).count();
            (point, length)
        })
        .collect();
    let mut reported = Vec::new();
    for (index, (meant, length)) in combinations.iter().enumerate() {
        for (read, _) in combinations[index + 1..].iter().rev().filter(|other| other.1 == *length) {
            let only_in = |ours: &Point, theirs: &Point| {
                let is_only_ours = |operand: &usize| {
                    space.is_present_at(*operand, ours) && !space.is_present_at(*operand, theirs)
                };
                groups.iter().copied().find(is_only_ours)
            };
            let Some((lost, taker)) = only_in(meant, read).zip(only_in(read, meant)) else {
                continue;
            };
            if !reported.contains(&lost) && space.confuses(read, meant) {
                reported.push(lost);
                let (name, other) = (&operands[lost].word, &operands[taker].word);
                warnings.add(
                    Lint::AmbiguousOperands,
                    &operands[lost].at,
                    format_args!(
                        "without `{other}`, the optional operand `{name}` is read as `{other}`"
                    ),
                    format_args!(
                        "say when each is present, as in `where {{ match {other} iff .modifier; }}`"
                    ),
                );
            }
        }
    }
}
