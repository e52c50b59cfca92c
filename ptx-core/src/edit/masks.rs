//! Keeping each `used_bytes_mask` pragma with its load. It applies to whichever instruction is next.

use ptx_grammar::collect::CollectVec;

use super::anchors::Place;
use super::pending::{Edit, Replaced};
use super::snippet::Snippet;
use super::splice::Kind;
use crate::tree::statement::Pragma;

fn is_mask(pragma: &&Pragma) -> bool {
    pragma.strings.iter().any(|hint| hint.as_str().starts_with("used_bytes_mask"))
}

/// Returns the further edits that drop a mask with its load, or move it past new code.
///
/// `edits` are those among the `statements` of one body, in the order of the text.
pub(super) fn follow<'a>(statements: &[Place<'a>], edits: &[Edit<'a>]) -> Vec<Edit<'a>> {
    let (replaced, mut further, mut masks) = (Replaced::new(edits), Vec::new(), Vec::new());
    let new_code = edits.iter().filter(|edit| !edit.code.is_blank() && !edit.is_same);
    let new_code = new_code.map(|edit| edit.span().start()).collect_vec();
    for place in statements {
        masks.extend(place.pragma.filter(is_mask).map(|pragma| (place, pragma)));
        if place.instruction.is_none() {
            continue;
        }
        for (mask, pragma) in masks.drain(..) {
            let is_gone = replaced.covering(place.span).is_some_and(|at| !edits[at].is_same);
            let next_code = new_code.get(new_code.partition_point(|&at| at < mask.span.end()));
            let is_parted = next_code.is_some_and(|&at| at <= place.span.start());
            if (is_gone || is_parted) && replaced.covering(mask.span).is_none() {
                further.push(Edit::removal(mask));
                let moved = || Edit::at(place, Kind::Pragma, Snippet::trusted(pragma.to_string()));
                further.extend((!is_gone).then(moved));
            }
        }
    }
    further
}
