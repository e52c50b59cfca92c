//! Names that own no memory, and how the usual ones are lexed with one masked load.

use super::bytes::{is_name_start, is_word_byte, register_length, word_length};
use super::name::Name;

/// The bytes of a name, with zeros after them.
///
/// The hot paths carry this until its place is ready. A `Name` may need dropping, so the compiler
/// would keep it in memory, and reading it back stalls the processor.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(8))]
pub(crate) struct ShortName([u8; Self::MAX_LENGTH]);

impl ShortName {
    pub(super) const MAX_LENGTH: usize = 16;

    /// Pads `word`, if it fits.
    #[inline]
    pub(super) fn new(word: &[u8]) -> Option<Self> {
        let mut padded = [0; Self::MAX_LENGTH];
        padded.get_mut(..word.len())?.copy_from_slice(word);
        Some(Self(padded))
    }

    #[inline]
    pub(super) fn padded(&self) -> &[u8; Self::MAX_LENGTH] {
        &self.0
    }

    #[inline]
    pub(super) fn len(self) -> usize {
        Self::MAX_LENGTH - u128::from_le_bytes(self.0).leading_zeros() as usize / 8
    }

    /// The name that starts `text` and its length, if it is like `%r1` or `p`: short and in lower case.
    ///
    /// Most operands are, and this has no branch that depends on their length.
    #[inline(always)]
    pub(crate) fn lex_usual(text: &[u8]) -> Option<(Self, usize)> {
        let (name, length) = match text.first()? {
            b'a'..=b'z' => Self::lex_eight_bytes(text)?,
            _ => Self::lex_register(text)?,
        };
        (!is_word_byte(*text.get(length)?)).then_some((name, length))
    }

    /// The `%` and up to seven small letters and digits that start `text`, and their length.
    /// The caller must check that the word ends there.
    #[inline(always)]
    pub(crate) fn lex_register(text: &[u8]) -> Option<(Self, usize)> {
        if text.first() != Some(&b'%') {
            return None;
        }
        Self::lex_eight_bytes(text).filter(|&(_, length)| length > 1)
    }

    #[inline(always)]
    fn lex_eight_bytes(text: &[u8]) -> Option<(Self, usize)> {
        let bytes = u64::from_le_bytes(*text.first_chunk()?);
        let length = register_length(bytes);
        let own = u128::from(bytes & (u64::MAX >> (64 - 8 * length)));
        Some((Self(own.to_le_bytes()), length))
    }

    /// The name that starts `text` and its length, if it is short, like `$L__BB0_1` or `%SP`.
    #[inline]
    pub(crate) fn lex_any(text: &[u8]) -> Option<(Self, usize)> {
        let window =
            text.first_chunk::<{ Self::MAX_LENGTH }>().filter(|it| is_name_start(it[0]))?;
        let length = word_length(window);
        let own = u128::from_le_bytes(*window) & (u128::MAX >> (8 * (Self::MAX_LENGTH - length)));
        (length < Self::MAX_LENGTH && !Name::is_reserved(&window[..length]))
            .then(|| (Self(own.to_le_bytes()), length))
    }
}
