//! Finding a form by what it says, for `name … for OUTLINE` and `merge into … for OUTLINE`.
//!
//! An outline is a form's line, less any optional parts, and less its operands if need be. So it
//! still fits when a newer manual adds an option to the form, and fits no form that requires other words.

use crate::block::family::Family;
use crate::block::notation::{Line, Piece, label, runs};
use crate::block::problem::{Problem, Result};
use crate::block::read::cursor::Cursor;
use crate::block::read::{modifiers, operands};
use crate::collect::{CollectVec, PushEach};
use crate::table::OperandKind;

/// A modifier or an operand, and whether it is optional.
type Part = (String, bool);

/// Reads `for ld.volatile.type`, if it is next.
pub(super) fn read(cursor: &mut Cursor<'_>) -> Result<Option<Line>> {
    if !cursor.eat_keyword("for") {
        return Ok(None);
    }
    let opcode = cursor.word("the opcode of a form")?;
    let (modifiers, operands) = (modifiers::pieces(cursor, true)?, operands::operands(cursor)?);
    let at = opcode.at.through(cursor.previous);
    Ok(Some(Line { at, opcode, modifiers, operands, ..Line::default() }))
}

/// Returns whether `outline` fits a form's line.
pub(super) fn fits(outline: &Line, line: &Line) -> bool {
    abridges(&head(outline), &head(line))
        && (outline.operands.is_empty() || abridges(&operands(outline), &operands(line)))
}

fn head(line: &Line) -> Vec<Part> {
    let part =
        |run: &[Piece]| (label(run), matches!(run[0], Piece::Group { is_optional: true, .. }));
    let mut parts = vec![(line.opcode.text.clone(), false)];
    parts.push_each(runs(&line.modifiers).into_iter().map(part));
    parts
}

fn operands(line: &Line) -> Vec<Part> {
    let parts = line.operands.iter().map(|operand| {
        let name = &operand.word.text;
        let is_address = operand.kind == OperandKind::Address || operand.bracket > 0;
        (if is_address { format!("[{name}]") } else { name.clone() }, operand.group > 0)
    });
    parts.collect_vec()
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

/// Returns the error for an outline that fits no form, with the form whose required words are most like its own.
pub(super) fn misfit(family: &Family, outline: &Line) -> Problem {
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
    let hint = format!(
        "write all the required words of a form, in order; the nearest form is `{}`",
        nearest.map_or("", |line| &line.text)
    );
    outline.at.hinted("no form fits this outline", hint)
}
