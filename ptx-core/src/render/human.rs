//! The format for people: source lines with carets.

use annotate_snippets::{
    Annotation, AnnotationKind, Group, Level, Origin, Padding, Renderer, Snippet,
};

use super::File;
use super::excerpt::Excerpt;
use crate::base::diagnostic::Diagnostic;
use crate::base::source_line::SourceLine;
use crate::base::span::Position;
use crate::base::suggest::{printable, quoted};

/// Wider than any excerpt, even one of tabs, so that nothing is cut a second time.
const UNCUT_WIDTH: usize = 1000;

pub(super) fn render(file: &File<'_>, diagnostic: &Diagnostic, color: bool) -> String {
    let level = match diagnostic.is_error() {
        true => Level::ERROR,
        false => Level::WARNING,
    };
    let title = level.clone().primary_title(printable(&diagnostic.message));
    let (mut groups, mut group) =
        (Vec::new(), Group::with_title(title.id(diagnostic.code.as_str())));
    for line in annotated_lines(file, diagnostic) {
        let (path, Position { line: number, column }) = (printable(file.name), line.position);
        let snippet = Snippet::source(line.text).line_start(number).annotations(line.annotations);
        if line.is_column_true {
            group = group.element(snippet.path(path));
        } else {
            // A snippet with a path counts the column in its own text, which is wrong once that is
            // cut. One without a path must start a group, or it is drawn as another file's.
            groups.push(group.element(Origin::path(path).line(number).char_column(column)));
            group = Group::with_level(level.clone()).element(snippet);
        }
    }
    let sources = source_notes(&diagnostic.source).into_iter().map(|it| Level::NOTE.message(it));
    let help = diagnostic.help.iter().map(|help| Level::HELP.message(printable(help)));
    let footer = Vec::from_iter(sources.chain(help));
    // The renderer adds this blank line by itself only in the first group.
    let gap = (!groups.is_empty() && !footer.is_empty()).then_some(Padding);
    groups.push(group.elements(gap).elements(footer));

    let renderer = match color {
        true => Renderer::styled(),
        false => Renderer::plain(),
    };
    renderer.term_width(UNCUT_WIDTH).render(&groups) + "\n"
}

/// Names the source line and its callers. The middle of a long chain is only counted.
fn source_notes(lines: &[SourceLine<'_>]) -> Vec<String> {
    const MOST_AT_EACH_END: usize = 3;
    let mut notes = Vec::new();
    for line in lines {
        let verb = if notes.is_empty() { "compiled from" } else { "inlined at" };
        let function = line.function.as_deref().map(|name| format!(", in {}", quoted(name)));
        notes.push(printable(&format!("{verb} {line}")) + &function.unwrap_or_default());
    }
    if let Some(hidden @ 2..) = lines.len().checked_sub(2 * MOST_AT_EACH_END) {
        let middle = MOST_AT_EACH_END..MOST_AT_EACH_END + hidden;
        notes.splice(middle, [format!("inlined through {hidden} more calls")]);
    }
    notes
}

/// An excerpt, placed by its first annotation.
struct Line {
    text: String,
    position: Position,
    is_column_true: bool,
    annotations: Vec<Annotation<'static>>,
}

/// The line of the mistake, and then the other lines that have notes.
fn annotated_lines(file: &File<'_>, diagnostic: &Diagnostic) -> Vec<Line> {
    let notes = diagnostic.notes.iter();
    let notes =
        notes.map(|note| (note.span, AnnotationKind::Context, Some(printable(&note.message))));
    let primary = (diagnostic.span, AnnotationKind::Primary, None);
    let mut lines = Vec::<Line>::new();
    for (span, kind, label) in [primary].into_iter().chain(notes) {
        let Excerpt { text, marked } = Excerpt::new(file.source, file.lines.line_end, span);
        let position = file.position(span.start());
        let is_column_true = text[..marked.start].chars().count() + 1 == position.column;
        let annotation = kind.span(marked).label(label);
        let is_same = |line: &&mut Line| {
            is_column_true && line.position.line == position.line && line.text == text
        };
        match lines.iter_mut().find(is_same) {
            Some(line) => line.annotations.push(annotation),
            None => {
                lines.push(Line { text, position, is_column_true, annotations: vec![annotation] })
            }
        }
    }
    lines
}
