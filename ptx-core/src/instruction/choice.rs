//! What the enums of a family's variables share.

use std::fmt;

use ptx_grammar::collect::CollectVec;

use crate::base::error::PtxParseError;
use crate::lex::stream::PtxTokenStream;

/// Returns the one of `values` that has this spelling.
pub fn choice_spelled<T: Copy>(
    text: &str,
    values: &[T],
    spell: fn(T) -> &'static str,
) -> Option<T> {
    values.iter().copied().find(|&value| spell(value) == text)
}

/// Returns the one of `values` that `text` spells, or an error that lists them.
pub fn parse_choice<T: Copy>(
    text: &str,
    values: &[T],
    spell: fn(T) -> &'static str,
) -> Result<T, PtxParseError> {
    choice_spelled(text.trim(), values, spell).ok_or_else(|| {
        let spellings = values.iter().copied().map(spell).collect_vec();
        PtxTokenStream::new(text).unexpected_word("a value of this modifier", &spellings)
    })
}

/// Writes the word at `index` in the space-separated `names`.
pub fn write_nth(names: &str, index: usize, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
    formatter.write_str(names.split(' ').nth(index).unwrap_or_default())
}
