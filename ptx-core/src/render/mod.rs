//! Show diagnostics and graphs to people and to programs.
//!
//! A [`Renderer`] writes diagnostics in one of three [formats](MessageFormat), and a
//! [`GraphRenderer`] control-flow graphs as text or as pictures. Each has an example.

mod excerpt;
#[cfg(feature = "analysis")]
mod graph;
mod human;
mod json;

#[cfg(feature = "analysis")]
pub use graph::{GraphRenderer, dot::Detail};

use std::fmt::Write;

use ptx_grammar::collect::CollectVec;

use crate::base::diagnostic::Diagnostic;
use crate::base::encoding::decode;
use crate::base::line_index::LineIndex;
use crate::base::span::Position;
use crate::base::suggest::printable;

/// The shape in which a [`Renderer`] writes diagnostics.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MessageFormat {
    /// The message, the source line with a caret, related places and help.
    #[default]
    Human,
    /// One line each: `FILE:LINE:COLUMN: error: MESSAGE`.
    Short,
    /// One JSON object a line.
    Json,
}

/// Turns diagnostics into text that is safe to show on a terminal.
///
/// ```
/// use ptx_core::{MessageFormat, Module, Renderer, UntypedInstruction};
///
/// let text = ".version 7.0\n.target sm_90\n";
/// let checked = Module::<UntypedInstruction>::parse_and_check(text);
/// let shown = Renderer::new(MessageFormat::Short).render("k.ptx", text, &checked.diagnostics);
/// assert!(shown.starts_with("k.ptx:2:9: error: `sm_90` needs PTX 7.8"));
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Renderer {
    format: MessageFormat,
    color: bool,
}

impl Renderer {
    /// A renderer for `format`, without colour.
    pub const fn new(format: MessageFormat) -> Self {
        Self { format, color: false }
    }

    /// Turns ANSI colours on or off. Only [`MessageFormat::Human`] has any.
    #[must_use]
    pub const fn with_color(mut self, color: bool) -> Self {
        self.color = color;
        self
    }

    /// Renders the diagnostics of the file `name`, whose text is `source`. Each ends in a newline.
    pub fn render(
        &self,
        name: &str,
        source: impl AsRef<[u8]>,
        diagnostics: &[Diagnostic],
    ) -> String {
        self.render_each(name, source.as_ref(), diagnostics).concat()
    }

    /// Renders as [`render`](Self::render) does, and gives each diagnostic a string of its own.
    pub fn render_each(
        &self,
        name: &str,
        source: &[u8],
        diagnostics: &[Diagnostic],
    ) -> Vec<String> {
        // Most files have nothing to report, and are not worth indexing.
        if diagnostics.is_empty() {
            return Vec::new();
        }
        let source = &*decode(source);
        let file = File { name, source, lines: LineIndex::new(source) };
        let render = |diagnostic| match self.format {
            MessageFormat::Human => human::render(&file, diagnostic, self.color),
            MessageFormat::Short => short(&file, diagnostic),
            MessageFormat::Json => json::render(&file, diagnostic),
        };
        diagnostics.iter().map(|diagnostic| render(diagnostic) + "\n").collect_vec()
    }
}

struct File<'a> {
    name: &'a str,
    source: &'a [u8],
    lines: LineIndex<'a>,
}

impl File<'_> {
    fn position(&self, offset: usize) -> Position {
        let (line, column) = self.lines.line_and_column(offset);
        Position { line, column }
    }
}

/// Whether [`printable`] escapes `character`, even after a letter.
fn is_unsafe(character: char) -> bool {
    !matches!(character, ' '..='~') && !printable(&format!("a{character}")).ends_with(character)
}

fn short(file: &File<'_>, diagnostic: &Diagnostic) -> String {
    let at = file.position(diagnostic.span.start());
    let mut line = format!("{}:{}:{}: {diagnostic}", file.name, at.line, at.column);
    if let Some(source) = diagnostic.source.first() {
        let _ = write!(line, " (from {source})");
    }
    if let Some(help) = &diagnostic.help {
        let _ = write!(line, "; {help}");
    }
    printable(&line)
}
