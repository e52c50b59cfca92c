//! Tokens, for callers that want PTX in pieces. The parser itself reads bytes.

use std::fmt;

use super::bytes::{is_name_start, is_word_byte, modifier_length, word_length};
use super::stream::PtxTokenStream;
use crate::base::span::Span;

/// A piece of PTX text. Collect tokens into a `String` to get the text back.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PtxToken {
    kind: PtxTokenKind,
    text: Box<str>,
}

/// What a [`PtxToken`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PtxTokenKind {
    /// A name, or the first word of an opcode.
    Identifier,
    /// A modifier or directive, with its dot.
    Dotted,
    /// An integer or floating-point literal.
    Number,
    /// A string, with its quotes.
    String,
    /// One other character.
    Punctuation,
    /// Spaces, tabs and line ends.
    Space,
}

impl PtxToken {
    /// What the token is.
    pub fn kind(&self) -> PtxTokenKind {
        self.kind
    }

    /// The token's text.
    pub fn as_str(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for PtxToken {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.text)
    }
}

impl FromIterator<PtxToken> for String {
    fn from_iter<T: IntoIterator<Item = PtxToken>>(tokens: T) -> Self {
        tokens.into_iter().fold(Self::new(), |text, token| text + token.as_str())
    }
}

impl<'a> FromIterator<&'a PtxToken> for String {
    fn from_iter<T: IntoIterator<Item = &'a PtxToken>>(tokens: T) -> Self {
        tokens.into_iter().map(PtxToken::as_str).collect()
    }
}

/// The kind and length of the token that starts `text`.
pub(crate) fn first_token(text: &[u8]) -> (PtxTokenKind, usize) {
    let run = |from: usize, belongs: fn(u8) -> bool| {
        from + text[from..].iter().take_while(|&&byte| belongs(byte)).count()
    };
    match *text {
        [] => (PtxTokenKind::Space, 0),
        [b'"', ..] => {
            let closed = memchr::memchr(b'"', &text[1..]).map(|inside| inside + 2);
            (PtxTokenKind::String, closed.unwrap_or(text.len()))
        }
        [b'.', next, ..] if is_word_byte(next) => (PtxTokenKind::Dotted, modifier_length(text)),
        [b'0'..=b'9', ..] => {
            (PtxTokenKind::Number, run(0, |byte| is_word_byte(byte) || byte == b'.'))
        }
        [first, ..] if is_name_start(first) => (PtxTokenKind::Identifier, word_length(text)),
        [first, ..] if first.is_ascii_whitespace() => {
            (PtxTokenKind::Space, run(0, |byte| byte.is_ascii_whitespace()))
        }
        [first, ..] if first.is_ascii() => (PtxTokenKind::Punctuation, 1),
        _ => (PtxTokenKind::Punctuation, run(1, |byte| byte & 0xC0 == 0x80)),
    }
}

/// The tokens in `span`, each with its place.
pub(crate) fn tokens_in(source: &[u8], span: Span) -> impl Iterator<Item = (&[u8], Span)> {
    let text = source.get(..span.end()).unwrap_or_default();
    let mut stream = PtxTokenStream::starting_at(text, span.start());
    std::iter::from_fn(move || {
        let (start, rest) = (stream.position(), stream.rest());
        let token = rest.get(..first_token(rest).1.max(1))?;
        stream.advance(token.len());
        Some((token, Span::new(start, start + token.len())))
    })
}

/// Splits printed text, which has no comments, into tokens.
pub(crate) fn tokenize(mut text: &str, tokens: &mut Vec<PtxToken>) {
    while !text.is_empty() {
        let (kind, length) = first_token(text.as_bytes());
        let (token, rest) = text.split_at_checked(length).unwrap_or((text, ""));
        tokens.push(PtxToken { kind, text: token.into() });
        text = rest;
    }
}
