//! The cursor that all parsers share.

use std::any::Any;
use std::panic::{RefUnwindSafe, UnwindSafe};

use super::bytes::{is_name_start, is_word_byte, modifier_length, word_length};
use super::name::{Name, SharedNames};
use super::short_name::ShortName;
use super::trivia;
use crate::base::error::PtxParseError;
use crate::base::span::Span;

/// A caller's value that a stream carries and never looks into. The bounds are the stream's own.
pub(crate) trait Opaque: Any + Send + Sync + UnwindSafe + RefUnwindSafe {}

/// PTX text, and how far it has been read.
///
/// The stream lexes on demand and always rests on the first byte of a token.
pub struct PtxTokenStream<'a> {
    pub(super) source: &'a [u8],
    pub(super) position: usize,
    /// The end of the last token read, before the space and comments after it.
    pub(super) token_end: usize,
    long_names: SharedNames,
    /// What a parser keeps between its calls on this stream.
    pub(crate) slot: Option<Box<dyn Opaque>>,
}

impl<'a> PtxTokenStream<'a> {
    /// A stream over `text`, which may be a string or bytes.
    pub fn new<T: AsRef<[u8]> + ?Sized>(text: &'a T) -> Self {
        Self::starting_at(text.as_ref(), 0)
    }

    pub(crate) fn starting_at(source: &'a [u8], start: usize) -> Self {
        let long_names = SharedNames::default();
        let mut stream = Self { source, position: 0, token_end: 0, long_names, slot: None };
        stream.resume_at(start);
        stream
    }

    /// Whether only space and comments remain.
    #[inline]
    pub fn is_at_end(&self) -> bool {
        self.position >= self.source.len()
    }

    /// The byte offset of the next token.
    #[inline]
    pub fn position(&self) -> usize {
        self.position
    }

    #[inline]
    pub(crate) fn source(&self) -> &'a [u8] {
        self.source
    }

    /// The text from the next token on.
    #[inline]
    pub(crate) fn rest(&self) -> &'a [u8] {
        self.source.get(self.position..).unwrap_or_default()
    }

    /// The first byte of the next token, or 0 at the end.
    #[inline]
    pub(crate) fn peek(&self) -> u8 {
        self.source.get(self.position).copied().unwrap_or(0)
    }

    /// A second cursor at the same token, to look ahead with.
    #[inline]
    pub(crate) fn lookahead(&self) -> Self {
        Self { long_names: SharedNames::default(), slot: None, ..*self }
    }

    /// The first byte of the token after the next `length` bytes, or 0 at the end.
    #[inline]
    pub(crate) fn byte_after(&self, length: usize) -> u8 {
        let next = trivia::skip(self.source, self.position + length);
        self.source.get(next).copied().unwrap_or(0)
    }

    /// The first byte of the token after the next word.
    #[inline]
    pub(crate) fn byte_after_word(&self) -> u8 {
        self.byte_after(word_length(self.rest()))
    }

    /// Whether only spaces and tabs precede the next token on its line.
    pub(crate) fn starts_line(&self) -> bool {
        let before = self.source.get(..self.position).unwrap_or_default();
        let last = before.iter().rfind(|byte| !matches!(byte, b' ' | b'\t'));
        matches!(last, None | Some(b'\n'))
    }

    /// The span from `start` to the end of the last token read.
    #[inline]
    pub(crate) fn span_from(&self, start: usize) -> Span {
        Span::new(start, self.token_end)
    }

    /// Whether space or a comment precedes the next token.
    #[inline]
    pub(crate) fn follows_space(&self) -> bool {
        self.position != self.token_end
    }

    /// Consumes a token of `length` bytes, and the space and comments after it.
    #[inline]
    pub(crate) fn advance(&mut self, length: usize) {
        self.resume_at(self.position + length);
    }

    /// Consumes `length` bytes, when the caller has seen that the next token is `distance` bytes away.
    #[inline(always)]
    pub(crate) fn advance_to(&mut self, length: usize, distance: usize) {
        self.token_end = self.position + length;
        self.position += distance;
    }

    /// Moves to the first token at or after `offset`, which may lie behind.
    #[inline]
    pub(crate) fn resume_at(&mut self, offset: usize) {
        self.token_end = offset;
        self.position = trivia::skip(self.source, offset);
    }

    #[inline]
    pub(crate) fn eat(&mut self, punctuation: u8) -> bool {
        let found = self.source.get(self.position) == Some(&punctuation);
        if found {
            self.advance(1);
        }
        found
    }

    #[inline]
    pub(crate) fn expect(&mut self, punctuation: u8) -> Result<(), PtxParseError> {
        if self.eat(punctuation) { Ok(()) } else { Err(self.missing(punctuation)) }
    }

    /// The next identifier or dotted word, or nothing if another token is next.
    #[inline]
    pub(crate) fn peek_word(&self) -> &'a str {
        self.text(word_length(self.rest()))
    }

    /// Consumes the identifier or dotted word `word`, if it is next.
    #[inline]
    pub(crate) fn eat_word(&mut self, word: &str) -> bool {
        let after = self.rest().strip_prefix(word.as_bytes());
        let found = after.is_some_and(|after| !after.first().copied().is_some_and(is_word_byte));
        if found {
            self.advance(word.len());
        }
        found
    }

    /// Consumes the next word, if `from_spelling` knows it.
    #[inline]
    pub(crate) fn eat_keyword<T>(
        &mut self,
        from_spelling: impl Fn(&str) -> Option<T>,
    ) -> Option<T> {
        let word = self.peek_word();
        let keyword = from_spelling(word)?;
        self.advance(word.len());
        Some(keyword)
    }

    /// The next modifier with its `::` parts, or nothing if another token is next.
    #[inline]
    pub(crate) fn peek_modifier(&self) -> &'a str {
        self.text(modifier_length(self.rest()))
    }

    /// The run of ASCII bytes that starts the next token and for which `belongs` holds.
    #[inline]
    pub(crate) fn peek_while(&self, belongs: impl Fn(u8) -> bool) -> &'a str {
        self.text(self.rest().iter().take_while(|&&byte| belongs(byte)).count())
    }

    #[inline]
    fn text(&self, length: usize) -> &'a str {
        let bytes = self.rest().get(..length).unwrap_or_default();
        str::from_utf8(bytes).unwrap_or_default()
    }

    /// Consumes a name, if one is next. `_` and `WARP_SZ` are not names.
    #[inline]
    pub(crate) fn eat_name(&mut self) -> Option<Name> {
        let Some((name, length)) = ShortName::lex_usual(self.rest()) else {
            return if is_name_start(self.peek()) { self.eat_other_name() } else { None };
        };
        self.advance(length);
        Some(name.into())
    }

    fn eat_other_name(&mut self) -> Option<Name> {
        let rest = self.rest();
        let word = rest.get(..word_length(rest))?;
        if Name::is_reserved(word) {
            return None;
        }
        self.advance(word.len());
        Some(self.long_names.name(word))
    }
}

impl std::fmt::Debug for PtxTokenStream<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("PtxTokenStream")
            .field("position", &self.position)
            .finish_non_exhaustive()
    }
}
