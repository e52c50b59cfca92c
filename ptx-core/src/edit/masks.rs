//! Keeping each `used_bytes_mask` pragma with its load. It applies to whichever instruction is next.

use super::layout::Style;
use super::pending::{Edit, Replaced, Spot};
use super::snippet::Snippet;
use super::splice::Kind;
use crate::base::span::Span;
use crate::tree::statement::Pragma;

/// A pragma, and the instruction that it speaks of. Labels and directives may lie between them.
pub(super) struct Mask<'a> {
    pub pragma: &'a Pragma,
    pub instruction: Span,
    pub style: Style<'a>,
}

pub(super) fn is_mask(pragma: &Pragma) -> bool {
    pragma.strings.iter().any(|hint| hint.as_str().starts_with("used_bytes_mask"))
}

/// Returns the further edits that drop a mask with its load, or move it past new code.
///
/// `edits` are in the order of the text.
pub(super) fn follow<'a>(masks: &[Mask<'a>], edits: &[Edit<'a>]) -> Vec<Edit<'a>> {
    let (replaced, mut further) = (Replaced::new(edits), Vec::new());
    let new_code = edits.iter().filter(|edit| !edit.code.is_blank() && !edit.is_same);
    let new_code = Vec::from_iter(new_code.map(|edit| edit.span().start()));
    for &Mask { pragma, instruction, style } in masks {
        let is_gone = replaced.covering(instruction.start()).is_some_and(|at| !edits[at].is_same);
        let next_code = new_code.get(new_code.partition_point(|&at| at < pragma.span.end()));
        let is_parted = next_code.is_some_and(|&at| at <= instruction.start());
        if replaced.covering(pragma.span.start()).is_some() || !(is_gone || is_parted) {
            continue;
        }
        let mut add = |spot, kind, text| {
            further.push(Edit::new(spot, kind, Snippet::trusted(text), style, None));
        };
        add(Spot::Instead(pragma.span), Kind::Replacement, String::new());
        if !is_gone {
            add(Spot::Before(instruction.start()), Kind::Pragma, pragma.to_string());
        }
    }
    further
}
