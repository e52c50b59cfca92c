//! Cutting C, C++ and Rust into tokens, finely enough to tell code from strings and comments.

use memchr::{memchr, memchr3, memmem};

use super::options::SourceLanguage;
use crate::base::span::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// An identifier or keyword.
    Word,
    /// A string literal, with its prefix and quotes.
    String,
    /// A number, a character, or a string with no end.
    OtherLiteral,
    Punctuation(u8),
    /// The name of a preprocessor directive. The tokens of its line follow, then `DirectiveEnd`.
    Directive,
    DirectiveEnd,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) span: Span,
}

/// A source file and its tokens. An index past the end is no token, so lookahead needs no care.
pub(super) struct Tokens<'a> {
    pub(super) source: &'a [u8],
    pub(super) language: SourceLanguage,
    list: Vec<Token>,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(source: &'a [u8], language: SourceLanguage) -> Self {
        let list = Vec::with_capacity(source.len() / 8);
        let mut tokens = Self { source, language, list };
        tokens.lex();
        tokens
    }

    pub(super) fn len(&self) -> usize {
        self.list.len()
    }

    pub(super) fn kind(&self, index: usize) -> Option<Kind> {
        self.list.get(index).map(|token| token.kind)
    }

    pub(super) fn span(&self, index: usize) -> Span {
        self.list.get(index).or(self.list.last()).map_or_else(Span::default, |token| token.span)
    }

    /// The span of the tokens `first` to `last`, both included.
    pub(super) fn span_of(&self, first: usize, last: usize) -> Span {
        Span::new(self.span(first).start(), self.span(last).end())
    }

    pub(super) fn text(&self, index: usize) -> &'a [u8] {
        self.list.get(index).map_or(&[], |token| &self.source[token.span.range()])
    }

    pub(super) fn word(&self, index: usize) -> Option<&'a [u8]> {
        (self.kind(index) == Some(Kind::Word)).then(|| self.text(index))
    }

    pub(super) fn is(&self, index: usize, punctuation: u8) -> bool {
        self.kind(index) == Some(Kind::Punctuation(punctuation))
    }

    /// The index of the `DirectiveEnd` of the directive at `index`.
    pub(super) fn directive_end(&self, index: usize) -> usize {
        (index..self.len()).find(|&at| self.list[at].kind == Kind::DirectiveEnd).unwrap_or(index)
    }

    fn lex(&mut self) {
        let (source, is_rust) = (self.source, self.language == SourceLanguage::Rust);
        let mut at = if source.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
        let (mut starts_line, mut is_in_directive) = (true, false);
        while let Some(&first) = source.get(at) {
            let rest = &source[at..];
            let (kind, length) = match first {
                b' ' | b'\t' | b'\r' | 0 | 0x0B | 0x0C => {
                    at += 1 + run(&rest[1..], |byte| byte == b' ');
                    continue;
                }
                b'\n' => {
                    if std::mem::take(&mut is_in_directive) {
                        self.push(Kind::DirectiveEnd, at, 0);
                    }
                    (at, starts_line) = (at + 1, true);
                    continue;
                }
                b'\\' if let Some(length) = continuation_length(rest) => {
                    at += length;
                    continue;
                }
                b'/' if let Some(length) = comment_length(rest, is_rust) => {
                    at += length;
                    continue;
                }
                b'#' if starts_line && !is_rust => {
                    at += 1 + run(&rest[1..], |byte| matches!(byte, b' ' | b'\t'));
                    is_in_directive = true;
                    (Kind::Directive, run(&source[at..], is_word_byte))
                }
                b'"' => string(rest, 0, is_rust),
                b'\'' => character(rest, is_rust),
                b'0'..=b'9' => (Kind::OtherLiteral, number_length(rest)),
                _ if is_word_byte(first) => word(rest, is_rust),
                _ => (Kind::Punctuation(first), 1),
            };
            self.push(kind, at, length);
            (at, starts_line) = (at + length, false);
        }
        if is_in_directive {
            self.push(Kind::DirectiveEnd, source.len(), 0);
        }
    }

    fn push(&mut self, kind: Kind, start: usize, length: usize) {
        self.list.push(Token { kind, span: Span::new(start, start + length) });
    }
}

/// Whether `source` has a word that may start inline assembly, even if in a comment.
pub(super) fn may_have_assembly(source: &[u8]) -> bool {
    let is_letter = |index: usize| source.get(index).is_some_and(u8::is_ascii_alphanumeric);
    memmem::find_iter(source, b"asm").any(|at| !is_letter(at.wrapping_sub(1)) && !is_letter(at + 3))
}

pub(super) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

/// Whether `word` is spelled as macros and compilers' keywords are.
pub(super) fn looks_like_macro(word: &[u8]) -> bool {
    word.starts_with(b"__") || (word.len() > 2 && !word.iter().any(u8::is_ascii_lowercase))
}

/// The length of the longest start of `text` whose bytes all belong.
pub(super) fn run(text: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    text.iter().position(|&byte| !belongs(byte)).unwrap_or(text.len())
}

/// The length of a backslash that ends its line, through the line end.
pub(super) fn continuation_length(text: &[u8]) -> Option<usize> {
    let length = 1 + run(text.strip_prefix(b"\\")?, |byte| matches!(byte, b' ' | b'\t' | b'\r'));
    (text.get(length) == Some(&b'\n')).then_some(length + 1)
}

fn comment_length(text: &[u8], is_rust: bool) -> Option<usize> {
    match text.get(1)? {
        b'/' => {
            let is_continued = |end: usize| {
                let line = &text[..end];
                !is_rust && line.strip_suffix(b"\r").unwrap_or(line).ends_with(b"\\")
            };
            let end = memchr::memchr_iter(b'\n', text).find(|&end| !is_continued(end));
            Some(end.unwrap_or(text.len()))
        }
        b'*' if is_rust => Some(nested_comment_length(text)),
        b'*' => Some(memmem::find(&text[2..], b"*/").map_or(text.len(), |inside| inside + 4)),
        _ => None,
    }
}

fn nested_comment_length(text: &[u8]) -> usize {
    let (mut depth, mut at) = (1_usize, 2);
    while depth > 0 && at < text.len() {
        match text[at..] {
            [b'/', b'*', ..] => (depth, at) = (depth + 1, at + 2),
            [b'*', b'/', ..] => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    at
}

/// A number may have apostrophes between its digits.
fn number_length(text: &[u8]) -> usize {
    let mut length = 0;
    loop {
        length += run(&text[length..], is_word_byte);
        match text[length..] {
            [b'\'', next, ..] if next.is_ascii_alphanumeric() => length += 1,
            _ => return length,
        }
    }
}

/// An identifier, or the string that it is the prefix of.
fn word(text: &[u8], is_rust: bool) -> (Kind, usize) {
    let length = run(text, is_word_byte);
    let literal = match (text.get(length), &text[..length], is_rust) {
        (Some(b'"'), b"R" | b"u8R" | b"uR" | b"UR" | b"LR", false) => cpp_raw_string(text, length),
        (Some(b'"' | b'#'), b"r" | b"br" | b"cr", true) => rust_raw_string(text, length),
        (Some(b'"'), b"u8" | b"u" | b"U" | b"L", false) => Some(string(text, length, false)),
        _ => None,
    };
    literal.unwrap_or((Kind::Word, length))
}

/// The string whose quote is at `quote`. In C, one that is not closed ends with its line.
fn string(text: &[u8], quote: usize, may_span_lines: bool) -> (Kind, usize) {
    let mut at = quote + 1;
    while let Some(found) = text.get(at..).and_then(|rest| memchr3(b'"', b'\\', b'\n', rest)) {
        at += found;
        match text[at] {
            b'"' => return (Kind::String, at + 1),
            b'\\' => at += continuation_length(&text[at..]).unwrap_or(2),
            _ if may_span_lines => at += 1,
            _ => return (Kind::OtherLiteral, at),
        }
    }
    (Kind::OtherLiteral, text.len())
}

fn cpp_raw_string(text: &[u8], quote: usize) -> Option<(Kind, usize)> {
    const LONGEST_DELIMITER: usize = 16;
    let after = &text[quote + 1..];
    let delimiter = &after[..memchr(b'(', &after[..after.len().min(LONGEST_DELIMITER + 1)])?];
    if delimiter.iter().any(|byte| byte.is_ascii_whitespace() || b"\\)".contains(byte)) {
        return None;
    }
    Some(raw_string(text, quote + delimiter.len() + 2, &[b")", delimiter, b"\""].concat()))
}

fn rust_raw_string(text: &[u8], prefix: usize) -> Option<(Kind, usize)> {
    let quote = prefix + run(&text[prefix..], |byte| byte == b'#');
    (text.get(quote) == Some(&b'"'))
        .then(|| raw_string(text, quote + 1, &[b"\"", &text[prefix..quote]].concat()))
}

fn raw_string(text: &[u8], contents: usize, ending: &[u8]) -> (Kind, usize) {
    match memmem::find(&text[contents..], ending) {
        Some(length) => (Kind::String, contents + length + ending.len()),
        None => (Kind::OtherLiteral, text.len()),
    }
}

/// A character literal. The apostrophe of a lifetime, or of prose under `#if 0`, stands alone.
fn character(text: &[u8], is_rust: bool) -> (Kind, usize) {
    /// That of `'\u{10FFFF}'`, with room to spare.
    const LONGEST: usize = 16;
    let text = &text[..text.len().min(LONGEST)];
    let end = match text {
        [_, b'\\', _, rest @ ..] => 3 + run(rest, |byte| !matches!(byte, b'\'' | b'\n')),
        [_, _, rest @ ..] if is_rust => 2 + run(rest, |byte| byte & 0xC0 == 0x80),
        [_, b'\n', ..] => 1,
        [_, _, rest @ ..] => 2 + run(rest, is_word_byte),
        _ => 1,
    };
    match text.get(end) {
        Some(b'\'') => (Kind::OtherLiteral, end + 1),
        _ => (Kind::Punctuation(b'\''), 1),
    }
}
