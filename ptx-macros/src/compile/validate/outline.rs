//! Finding a form by what it says, for `name … for OUTLINE` and `merge into … for OUTLINE`.
//!
//! An outline is a form's line, less any optional parts, and less its operands if need be. So it
//! still fits when a newer manual adds an option to the form, and fits no form that requires other words.

use crate::compile::error::Result;
use crate::compile::family::Family;
use crate::compile::notation::{Line, OperandKind, Piece, label, runs};

/// A modifier or an operand, and whether it is optional.
type Part = (String, bool);

/// Returns those of the `candidates` that `outline` fits: exactly one, unless `allows_several`.
pub(super) fn fitting(
    family: &Family,
    outline: &Line,
    candidates: &[usize],
    allows_several: bool,
) -> Result<Vec<usize>> {
    let (wanted_head, wanted_operands) = (head(outline), operands(outline));
    let fits = |index: &usize| {
        let line = &family.forms[*index].written;
        abridges(&wanted_head, &head(line))
            && (wanted_operands.is_empty() || abridges(&wanted_operands, &operands(line)))
    };
    let found: Vec<usize> = candidates.iter().copied().filter(fits).collect();
    match found[..] {
        [] => Err(outline.at.hinted("no form fits this outline", nearest(family, outline))),
        [first, second, ..] if !allows_several => Err(outline.at.hinted(
            format!(
                "{} forms fit this outline, among them `{}` and `{}`",
                found.len(),
                family.forms[first].lines[0],
                family.forms[second].lines[0]
            ),
            "add an optional modifier or the operands that set one apart, or an `if` condition",
        )),
        _ => Ok(found),
    }
}

fn head(line: &Line) -> Vec<Part> {
    let part =
        |run: &[Piece]| (label(run), matches!(run[0], Piece::Group { is_optional: true, .. }));
    let mut parts = vec![(line.opcode.text.clone(), false)];
    parts.extend(runs(&line.modifiers).into_iter().map(part));
    parts
}

fn operands(line: &Line) -> Vec<Part> {
    let parts = line.operands.iter().map(|operand| {
        let name = &operand.word.text;
        let is_address = operand.kind == OperandKind::Address || operand.bracket > 0;
        (if is_address { format!("[{name}]") } else { name.clone() }, operand.group > 0)
    });
    parts.collect()
}

/// Whether `short` is `full` with some optional parts left out.
fn abridges(short: &[Part], full: &[Part]) -> bool {
    let mut rest = short;
    for part in full {
        if rest.first() == Some(part) {
            rest = &rest[1..];
        } else if !part.1 {
            return false;
        }
    }
    rest.is_empty()
}

/// Suggests the form whose required words are most like those of `outline`.
fn nearest(family: &Family, outline: &Line) -> String {
    let required = |line: &Line| -> String {
        head(line)
            .into_iter()
            .filter(|(_, is_optional)| !is_optional)
            .map(|(word, _)| word)
            .collect()
    };
    let wanted = required(outline);
    let lines = family.forms.iter().map(|form| &form.written);
    let nearest = lines.min_by_key(|line| strsim::osa_distance(&wanted, &required(line)));
    format!(
        "write all the required words of a form, in order; the nearest form is `{}`",
        nearest.map_or("", |line| &line.text)
    )
}
