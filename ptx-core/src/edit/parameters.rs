//! Lengthening a kernel's parameter list.

use super::layout::{Layout, Style, indentation};
use super::snippet::Snippet;
use super::splice::Kind;
use crate::tree::function::{Parameter, Signature};

/// Appends `added` to the list of `signature`, in the manner of the parameters that it has.
pub(super) fn append(
    layout: &mut Layout<'_>,
    signature: &Signature,
    added: &[Parameter],
    line_end: &'static str,
) {
    let added: Vec<String> = added.iter().map(Parameter::to_string).collect();
    let list = signature.parameters_span;
    let Some(last) = signature.parameters.last().map(|last| last.span) else {
        return match list.is_empty() {
            true => {
                layout.splices.insert(list.end(), Kind::After, format!("({})", added.join(", ")))
            }
            false => layout.splices.insert(list.end() - 1, Kind::After, added.join(", ")),
        };
    };
    match indentation(layout.source, last.start()) {
        Some(indent) => {
            layout.splices.insert(last.end(), Kind::After, ",".to_owned());
            let lines = Snippet::trusted(added.join(",\n"));
            layout.insert_after(last.end(), Kind::After, Style { indent, line_end }, &lines);
        }
        None => layout.splices.insert(last.end(), Kind::After, format!(", {}", added.join(", "))),
    }
}
