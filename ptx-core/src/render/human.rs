//! The format for people: source lines with carets.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::excerpt::Excerpt;
use super::{File, escaped};
use crate::Diagnostic;

/// Wider than any excerpt, even one of tabs, so that nothing is cut a second time.
const UNCUT_WIDTH: usize = 1000;

pub(super) fn render(file: &File<'_>, diagnostic: &Diagnostic, color: bool) -> String {
    let level = match diagnostic.is_error() {
        true => Level::ERROR,
        false => Level::WARNING,
    };
    let title = level
        .primary_title(escaped(&diagnostic.message))
        .id(diagnostic.code.as_str());
    // A snippet would count its column from the start of the excerpt, not of the line.
    let at = file.positions.at(diagnostic.span.start());
    let origin = Origin::path(escaped(file.name))
        .line(at.line)
        .char_column(at.column);
    let mut group = Group::with_title(title).element(origin);

    let notes = diagnostic.notes.iter();
    let notes = notes.map(|note| (note.span, AnnotationKind::Context, Some(&note.message)));
    let primary = (diagnostic.span, AnnotationKind::Primary, None);
    for (span, kind, label) in [primary].into_iter().chain(notes) {
        let Excerpt { text, marked } = Excerpt::new(file.source, span);
        let annotation = kind.span(marked).label(label.map(|label| escaped(label)));
        let snippet = Snippet::source(text).line_start(file.positions.at(span.start()).line);
        group = group.element(snippet.annotation(annotation));
    }
    if let Some(help) = &diagnostic.help {
        group = group.element(Level::HELP.message(escaped(help)));
    }

    let renderer = match color {
        true => Renderer::styled(),
        false => Renderer::plain(),
    };
    renderer.term_width(UNCUT_WIDTH).render(&[group]) + "\n"
}
