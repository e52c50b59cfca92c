//! Validated words: nothing in them can print as further PTX.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::buffer::Buffer;
use super::bytes::{is_name_start, is_word_byte, modifier_length, split_final_digits, table_index};
use super::short_name::ShortName;
use super::stream::PtxTokenStream;
use super::traits::{Print, PtxParser};
use crate::base::diagnostic::Code;
use crate::base::error::PtxParseError;

/// The name of a register, variable, label or function.
///
/// Only declarations tell which: a register needs no `%`, and `%` makes nothing a register.
#[derive(Clone, PartialEq, Eq)]
pub struct Name(Text);

/// A small-string crate would copy and validate by length. Here a register is one masked load.
#[derive(Clone, PartialEq, Eq)]
enum Text {
    Short(ShortName),
    Long(Arc<str>),
}

impl From<ShortName> for Name {
    #[inline(always)]
    fn from(name: ShortName) -> Self {
        Self(Text::Short(name))
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_bytes().hash(state);
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_bytes().cmp(other.as_bytes())
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Name {
    /// Makes a name, if `text` is exactly one PTX identifier.
    pub fn new(text: &str) -> Result<Self, PtxParseError> {
        if Self::is_valid(text.as_bytes()) {
            return Ok(Self::from_lexed(text.as_bytes()));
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
    pub(crate) fn from_lexed(word: &[u8]) -> Self {
        Self(match ShortName::new(word) {
            Some(name) => Text::Short(name),
            None => Text::Long(str::from_utf8(word).unwrap_or_default().into()),
        })
    }

    /// The name without its final digits, as a number, and those digits' value. Only for 8 bytes or fewer.
    #[inline]
    pub(crate) fn as_numbered(&self) -> Option<(u64, u32)> {
        let Text::Short(name) = &self.0 else { return None };
        split_final_digits(u64::try_from(u128::from_le_bytes(*name.padded())).ok()?)
    }

    /// The name as written.
    #[inline]
    pub fn as_str(&self) -> &str {
        match &self.0 {
            // All the aligned bytes are validated in one step.
            Text::Short(name) => str::from_utf8(name.padded())
                .ok()
                .and_then(|text| text.get(..name.len()))
                .unwrap_or_default(),
            Text::Long(text) => text,
        }
    }

    /// The name's bytes, which are ASCII.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        match &self.0 {
            Text::Short(name) => &name.padded()[..name.len()],
            Text::Long(text) => text.as_bytes(),
        }
    }
}

impl PtxParser for Name {
    #[inline]
    fn parse(stream: &mut PtxTokenStream<'_>) -> Result<Self, PtxParseError> {
        stream.eat_name().ok_or_else(|| stream.unexpected("a name"))
    }
}

/// The long names that a stream met last. A mangled name has hundreds of bytes and many uses,
/// which can share one copy.
#[derive(Default)]
pub(super) struct SharedNames(Vec<Option<Name>>);

impl SharedNames {
    const COUNT_LOG2: u32 = 6;

    /// Wraps a word that the lexer has found to be a name.
    pub(super) fn name(&mut self, word: &[u8]) -> Name {
        // Mangled names differ in their length or their end.
        let Some(end) = word.last_chunk().filter(|_| word.len() > ShortName::MAX_LENGTH) else {
            return Name::from_lexed(word);
        };
        let index = table_index(u64::from_le_bytes(*end) ^ word.len() as u64, Self::COUNT_LOG2);
        self.0.resize(1 << Self::COUNT_LOG2, None);
        match &mut self.0[index] {
            Some(known) if known.as_bytes() == word => known.clone(),
            place => place.insert(Name::from_lexed(word)).clone(),
        }
    }
}

/// A dotted word as written, such as `.global` or `.L2::cache_hint`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Modifier(Name);

impl Modifier {
    /// Makes a modifier, if `text` is exactly one, with its dot.
    pub fn new(text: &str) -> Result<Self, PtxParseError> {
        if !text.is_empty() && modifier_length(text.as_bytes()) == text.len() {
            return Ok(Self::from_lexed(text));
        }
        Err(PtxParseError::invalid_text(
            Code::UnknownModifier,
            text,
            "a modifier such as `.global`",
        ))
    }

    /// Wraps a word that the lexer or a form's table has found to be a modifier.
    pub(crate) fn from_lexed(word: &str) -> Self {
        // Only the storage is that of a name.
        Self(Name::from_lexed(word.as_bytes()))
    }

    /// The modifier as written, with its dot.
    #[inline]
    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }
}

impl PtxParser for Modifier {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Result<Self, PtxParseError> {
        let word = stream.peek_modifier();
        if word.is_empty() {
            return Err(stream.unexpected("a modifier"));
        }
        stream.advance(word.len());
        Ok(Self::from_lexed(word))
    }
}

impl Print for Name {
    #[inline]
    fn print(&self, out: &mut Buffer) {
        match &self.0 {
            Text::Short(name) => out.push_padded(name.padded(), name.len()),
            Text::Long(text) => out.push_str(text),
        }
    }
}

impl Print for Modifier {
    fn print(&self, out: &mut Buffer) {
        self.0.print(out);
    }
}

macro_rules! word_impls {
    ($($word:ident),+) => {$(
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

        impl crate::lex::traits::PtxUnparser for $word {
            fn unparse_tokens(&self, tokens: &mut Vec<crate::lex::token::PtxToken>) {
                crate::lex::token::tokenize(self.as_str(), tokens);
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
    )+};
}

word_impls!(Name, Modifier);
