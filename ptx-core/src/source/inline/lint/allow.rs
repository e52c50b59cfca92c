//! The comments that allow a warning, in a C++ or Rust file.

use super::subject::{File, Finding};
use crate::base::diagnostic::Diagnostic;
use crate::base::span::Span;
use crate::check::allowances::{Allowances, Piece};
use crate::source::inline::token::{Kind, Token};

/// Adds the lints' `findings` to the other `diagnostics`, and drops those of both that a comment allows.
pub(in crate::source::inline) fn merge(
    file: File<'_>,
    findings: Vec<Finding>,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let allowances =
        Allowances::new(file.source, &|| file.written.iter().filter_map(piece).collect());
    for Finding { warning, macro_use, .. } in findings {
        if !macro_use.is_some_and(|place| allowances.allows(&warning, place)) {
            diagnostics.push(warning);
        }
    }
    diagnostics.extend(allowances.mistakes.iter().cloned());
    allowances.apply(diagnostics);
}

fn piece(token: &Token<'_>) -> Option<Piece> {
    match token.kind {
        _ if token.span.is_empty() => None,
        // Its text is the line end, which would draw the next line into this one.
        Kind::DirectiveEnd => Some((Span::new(token.span.start(), token.span.start()), true)),
        _ => Some((token.span, matches!(token.text, b";" | b"}"))),
    }
}
