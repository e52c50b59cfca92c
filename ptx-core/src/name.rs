//! Validated words: nothing in them can print as further PTX.

use std::fmt;

use compact_str::CompactString;

use crate::stream::{is_name_start, is_word_byte, modifier_length};
use crate::syntax::Print;
use crate::{Code, PtxParseError, PtxParser, PtxTokenStream};

/// The name of a register, variable, label or function.
///
/// Only declarations tell which: a register needs no `%`, and `%` makes nothing a register.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(CompactString);

impl Name {
    /// Makes a name, if `text` is exactly one PTX identifier.
    pub fn new(text: &str) -> Result<Self, PtxParseError> {
        if Self::is_valid(text.as_bytes()) {
            return Ok(Self(text.into()));
        }
        let help = "a name is a letter, or one of `_`, `$` and `%` with more after it, followed by letters, digits, `_` and `$`";
        Err(PtxParseError::invalid_text(Code::InvalidName, text, "a name").with_help(help))
    }

    #[inline]
    fn is_valid(text: &[u8]) -> bool {
        matches!(text, [first, rest @ ..] if is_name_start(*first) && rest.iter().copied().all(is_word_byte))
            && !Self::is_reserved(text)
    }

    /// Whether a word that lexes like a name is not one.
    #[inline]
    pub(crate) fn is_reserved(word: &[u8]) -> bool {
        matches!(word, b"" | b"_" | b"$" | b"%" | b"WARP_SZ" | b"inlined_at" | b"function_name")
    }

    /// Wraps a word that the lexer has found to be a name.
    #[inline]
    pub(crate) fn from_lexed(word: &[u8]) -> Self {
        Self(CompactString::from_utf8(word).unwrap_or_default())
    }

    /// The name as written.
    #[inline]
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The name's bytes, which are ASCII.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

impl PtxParser for Name {
    #[inline]
    fn parse(stream: &mut PtxTokenStream<'_>) -> Result<Self, PtxParseError> {
        stream.eat_name().ok_or_else(|| stream.unexpected("a name"))
    }
}

/// A dotted word as written, such as `.global` or `.L2::cache_hint`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Modifier(CompactString);

impl Modifier {
    /// Makes a modifier, if `text` is exactly one, with its dot.
    pub fn new(text: &str) -> Result<Self, PtxParseError> {
        if !text.is_empty() && modifier_length(text.as_bytes()) == text.len() {
            return Ok(Self(text.into()));
        }
        Err(PtxParseError::invalid_text(
            Code::UnknownModifier,
            text,
            "a modifier such as `.global`",
        ))
    }

    /// Wraps a word that the lexer or a form's table has found to be a modifier.
    pub(crate) fn from_lexed(word: &str) -> Self {
        Self(word.into())
    }

    /// The modifier as written, with its dot.
    #[inline]
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl PtxParser for Modifier {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Result<Self, PtxParseError> {
        let word = stream.peek_modifier();
        if word.is_empty() {
            return Err(stream.unexpected("a modifier"));
        }
        stream.advance(word.len());
        Ok(Self(word.into()))
    }
}

macro_rules! word_impls {
    ($($word:ident),+) => {$(
        impl Print for $word {
            #[inline]
            fn print(&self, out: &mut String) {
                out.push_str(self.as_str());
            }
        }

        impl fmt::Display for $word {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.pad(self.as_str())
            }
        }

        impl fmt::Debug for $word {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Debug::fmt(self.as_str(), formatter)
            }
        }

        impl crate::PtxUnparser for $word {
            fn unparse_tokens(&self, tokens: &mut Vec<crate::PtxToken>) {
                crate::token::tokenize(self.as_str(), tokens);
            }
        }

        impl std::str::FromStr for $word {
            type Err = PtxParseError;

            fn from_str(text: &str) -> Result<Self, PtxParseError> {
                Self::new(text)
            }
        }

        impl TryFrom<&str> for $word {
            type Error = PtxParseError;

            fn try_from(text: &str) -> Result<Self, PtxParseError> {
                Self::new(text)
            }
        }

        impl AsRef<str> for $word {
            fn as_ref(&self) -> &str {
                self.as_str()
            }
        }

        impl PartialEq<str> for $word {
            fn eq(&self, text: &str) -> bool {
                self.as_str() == text
            }
        }

        impl PartialEq<&str> for $word {
            fn eq(&self, text: &&str) -> bool {
                self.as_str() == *text
            }
        }

        serde_as_text!($word);
    )+};
}

word_impls!(Name, Modifier);
