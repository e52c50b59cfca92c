//! Forms and operands that no text can reach.

use crate::block::family::{Form, Modifier};
use crate::block::instances::space::Space;
use crate::block::problem::{Lint, Problems};

pub(super) fn check(spaces: &[Space<'_>], problems: &mut Problems) {
    // Each form that no text reaches, with the forms that read its text.
    let mut hidden: Vec<(&Form, Vec<usize>)> = Vec::new();
    for (index, space) in spaces.iter().enumerate() {
        let (form, earlier) = (space.form, &spaces[..index]);
        if earlier.iter().any(|other| is_same(other.form, form)) {
            problems.warn(
                Lint::RepeatedForm,
                form.written.at,
                format_args!("`{}` repeats an earlier form", form.lines[0]),
                "remove it, or write what sets it apart",
            );
        } else if let Some(readers) = space.hidden_by(earlier) {
            hidden.push((form, readers));
        } else {
            check_operands(space, problems);
        }
    }
    // The manual follows some general forms with many special cases. One warning covers them all.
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
        problems.warn(
            Lint::UnreachableForm,
            form.written.at,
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

/// Returns the optional modifier that an operand comes with, as far as their names tell.
fn modifier_for<'a>(form: &'a Form, operand: &str) -> Option<&'a str> {
    let clue = match operand {
        "ctaMask" => "multicast",
        "byteMask" => "cp_mask",
        _ => operand.split(['-', '_']).next().filter(|start| start.len() > 3)?,
    };
    let mut labels = form.head.iter().filter(|slot| slot.group > 0).map(|slot| slot.label.as_str());
    labels.find(|label| label.contains(clue))
}

/// Warns of an optional operand that, written without an earlier one, is taken for that one.
fn check_operands(space: &Space<'_>, problems: &mut Problems) {
    let (operands, choices) = (&space.form.operands, space.operand_choices());
    let mut reported = Vec::new();
    for (index, &meant) in choices.iter().enumerate() {
        for &read in choices[index + 1..].iter().rev() {
            let first_of = |bits: u32| operands.get(bits.trailing_zeros() as usize);
            let Some((lost, taker)) = first_of(meant & !read).zip(first_of(read & !meant)) else {
                continue;
            };
            if !reported.contains(&lost.at) && space.confuses(read, meant) {
                reported.push(lost.at);
                let (name, other) = (&lost.word, &taker.word);
                let tied = |word: &String| Some((word.clone(), modifier_for(space.form, word)?));
                let (operand, modifier) =
                    tied(name).or_else(|| tied(other)).unwrap_or((name.clone(), ".modifier"));
                let entry = format!("match {operand} iff {modifier}");
                problems.warn(
                    Lint::AmbiguousOperands,
                    lost.at,
                    format_args!(
                        "without `{other}`, the optional operand `{name}` is read as `{other}`"
                    ),
                    format_args!("say when each is present, as in `where {{ {entry}; }}`"),
                );
            }
        }
    }
}
