//! What the enums of a family's variables share.

use super::table::split_words;
use crate::{PtxParseError, PtxTokenStream};

/// An enum of spellings. The code of a variant is its index plus 1.
pub trait Choice: Copy + 'static {
    /// Never empty.
    const VALUES: &'static [Self];
    const SPELLINGS: &'static [&'static str];
}

pub fn choice_spelled<T: Choice>(spelling: &str) -> Option<T> {
    Some(T::VALUES[T::SPELLINGS.iter().position(|known| *known == spelling)?])
}

pub fn read_choice<T: Choice>(stream: &mut PtxTokenStream<'_>) -> Result<T, PtxParseError> {
    Ok(T::VALUES[read_longest(stream, T::SPELLINGS)?])
}

/// Reads the longest of `spellings` that is next, and gives its index.
fn read_longest(
    stream: &mut PtxTokenStream<'_>,
    spellings: &[&'static str],
) -> Result<usize, PtxParseError> {
    let start = stream.position();
    let mut longest = None;
    for (index, spelling) in spellings.iter().enumerate() {
        stream.resume_at(start);
        let is_next = split_words(spelling).all(|word| {
            (!word.starts_with('.') || stream.peek_modifier() == word) && stream.eat_word(word)
        });
        let end = stream.span_from(start).end();
        if is_next && longest.is_none_or(|(_, known)| end > known) {
            longest = Some((index, end));
        }
    }
    stream.resume_at(longest.map_or(start, |(_, end)| end));
    longest
        .map(|(index, _)| index)
        .ok_or_else(|| stream.unexpected_word("a value of this modifier", spellings))
}
