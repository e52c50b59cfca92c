//! The tokens of C, C++ and Rust, and the reading of brackets in a list of them.

use crate::base::span::Span;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Kind {
    /// An identifier or keyword.
    Word,
    /// A string literal, with its prefix and quotes.
    String,
    Number,
    /// Punctuation, a character, or the name of a macro inside its own expansion.
    #[default]
    Other,
    /// A string or comment with no end.
    Unclosed,
    /// The name of a preprocessor directive. The tokens of its line follow, then `DirectiveEnd`.
    Directive,
    DirectiveEnd,
    /// Text that only the compiler knows, such as a parameter in the definition of a macro.
    Unknown,
    /// The start of alternatives, such as the arms of an `#if`. `Else` parts them.
    Fork,
    Else,
    Join,
    /// Ends the replacement of a macro while it is scanned for further macros.
    MacroEnd,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    pub(super) text: &'a [u8],
    pub(super) span: Span,
    pub(super) follows_space: bool,
    /// Whether a macro supplied it, so that `span` is that of the macro's name or argument.
    pub(super) is_moved: bool,
    /// Whether it is a word in a macro's argument that a header or `-D` may define.
    pub(super) may_be_macro: bool,
}

impl Token<'_> {
    pub(super) fn marker(kind: Kind) -> Self {
        Self { kind, ..Self::default() }
    }

    pub(super) fn is(&self, text: &str) -> bool {
        self.text == text.as_bytes()
    }

    pub(super) fn is_volatile(&self) -> bool {
        matches!(self.text, b"volatile" | b"__volatile" | b"__volatile__")
    }

    pub(super) fn is_asm(&self) -> bool {
        matches!(self.text, b"asm" | b"__asm" | b"__asm__")
    }
}

/// The text of the token at `index`, which is empty past either end.
pub(super) fn text_at<'a>(tokens: &[Token<'a>], index: usize) -> &'a [u8] {
    tokens.get(index).map_or(&[], |token| token.text)
}

/// The place from the first of `tokens` to the last.
pub(super) fn span_of(tokens: &[Token<'_>]) -> Span {
    let ends = tokens.first().zip(tokens.last());
    ends.map_or_else(Span::default, |(first, last)| {
        Span::new(first.span.start(), last.span.end().max(first.span.end()))
    })
}

/// Returns a function that is fed tokens in order, and gives the brackets that are open after each.
fn depth_counter() -> impl FnMut(&Token<'_>) -> usize {
    let mut depth = 0_usize;
    move |token| {
        match token.text {
            b"(" | b"[" | b"{" => depth += 1,
            b")" | b"]" | b"}" => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth
    }
}

/// Cuts `tokens` at each `separator` outside brackets.
pub(super) fn split<'t, 'a>(
    tokens: &'t [Token<'a>],
    separator: &str,
) -> impl Iterator<Item = &'t [Token<'a>]> {
    let mut depth = depth_counter();
    tokens.split(move |token| depth(token) == 0 && token.is(separator))
}

/// If `tokens` start with a bracket that closes, returns what it holds and what follows.
pub(super) fn bracketed<'t, 'a>(
    tokens: &'t [Token<'a>],
) -> Option<(&'t [Token<'a>], &'t [Token<'a>])> {
    let mut depth = depth_counter();
    let close = tokens.iter().position(|token| depth(token) == 0)?;
    Some((tokens.get(1..close)?, &tokens[close + 1..]))
}

/// Whether `word` is spelled as macros and compilers' keywords are.
pub(super) fn looks_like_macro(word: &[u8]) -> bool {
    let is_capitals =
        word.first().is_some_and(|first| first.is_ascii_uppercase() || *first == b'_')
            && !word.iter().any(u8::is_ascii_lowercase);
    word.starts_with(b"__") || (is_capitals && word.len() > 2)
}
