//! Text put together from pieces of another text.

use crate::base::diagnostic::Diagnostic;
use crate::base::fix::Replacement;
use crate::base::span::Span;

/// Text that remembers where each of its pieces came from, such as several string literals.
///
/// It maps the spans of a [`Fragment`](super::Fragment) back to the original.
///
/// ```
/// use ptx_core::Span;
/// use ptx_core::check::MappedText;
///
/// let source = r#""ret;\n" "exit;""#;
/// let mut text = MappedText::new();
/// text.push("ret;", Span::new(1, 5));
/// text.push("\n", Span::new(5, 7));
/// text.push("exit;", Span::new(10, 15));
/// assert_eq!(text.as_bytes(), b"ret;\nexit;");
/// assert_eq!(&source[text.origin(Span::new(5, 9)).range()], "exit");
/// ```
#[derive(Clone, Debug, Default)]
pub struct MappedText {
    bytes: Vec<u8>,
    pieces: Vec<Piece>,
}

#[derive(Clone, Copy, Debug)]
struct Piece {
    place: Span,
    origin: Span,
}

impl Piece {
    /// Whether each byte has an origin of its own.
    fn is_copy(self) -> bool {
        self.place.range().len() == self.origin.range().len()
    }

    /// The origin of the byte at `offset`.
    fn origin_of(self, offset: usize) -> Span {
        if !self.is_copy() {
            return self.origin;
        }
        let start = self.origin.start() + (offset - self.place.start());
        Span::new(start, start + 1)
    }
}

impl MappedText {
    /// Returns an empty text.
    pub fn new() -> Self {
        Self::default()
    }

    /// Appends `text`, which stands for what is at `origin`.
    ///
    /// If the two have one length, they correspond byte for byte. If not, as with an escape, each
    /// byte of `text` comes from all of `origin`.
    pub fn push(&mut self, text: impl AsRef<[u8]>, origin: Span) {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(text.as_ref());
        let piece = Piece { place: Span::new(start, self.bytes.len()), origin };
        match self.pieces.last_mut() {
            _ if piece.place.is_empty() => {}
            Some(last)
                if last.origin.end() == origin.start() && last.is_copy() && piece.is_copy() =>
            {
                last.place = Span::new(last.place.start(), piece.place.end());
                last.origin = Span::new(last.origin.start(), origin.end());
            }
            _ => self.pieces.push(piece),
        }
    }

    /// Returns the text.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Returns the place in the original of what `span` covers in this text.
    ///
    /// An empty span maps to the end of the byte before it, where something is missing.
    pub fn origin(&self, span: Span) -> Span {
        let end = span.end().min(self.bytes.len());
        let Some(last) = end.checked_sub(1).map(|last| self.origin_of(last)) else {
            let start = self.pieces.first().map_or(0, |first| first.origin.start());
            return Span::new(start, start);
        };
        if span.start() >= end {
            return Span::new(last.end(), last.end());
        }
        let first = self.origin_of(span.start());
        Span::new(first.start(), last.end().max(first.end()))
    }

    /// Moves every span of `diagnostic` from this text to the original.
    ///
    /// A fix is dropped unless it changes one copied piece, to text that needs no escaping.
    pub fn map_diagnostic(&self, diagnostic: &mut Diagnostic) {
        diagnostic.span = self.origin(diagnostic.span);
        for note in &mut diagnostic.notes {
            note.span = self.origin(note.span);
        }
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_.:;, ".contains(&byte);
        diagnostic.fixes.retain_mut(|fix| {
            fix.replacements.iter_mut().all(|Replacement { span, text }| {
                let old = std::mem::replace(span, self.origin(*span));
                old.range().len() == span.range().len() && text.bytes().all(is_plain)
            })
        });
    }

    fn origin_of(&self, offset: usize) -> Span {
        let index = self.pieces.partition_point(|piece| piece.place.end() <= offset);
        self.pieces.get(index).map_or_else(Span::default, |piece| piece.origin_of(offset))
    }
}
