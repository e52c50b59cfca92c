//! What the enums of a family's variables share. Each passes its values and their spellings, in one order.

use super::table::split_words;
use crate::base::error::PtxParseError;
use crate::lex::stream::PtxTokenStream;

pub fn choice_spelled<T: Copy>(spelling: &str, values: &[T], spellings: &[&str]) -> Option<T> {
    values.get(spellings.iter().position(|known| *known == spelling)?).copied()
}

pub fn read_choice<T: Copy>(
    stream: &mut PtxTokenStream<'_>,
    values: &[T],
    spellings: &[&'static str],
) -> Result<T, PtxParseError> {
    Ok(values[read_longest(stream, spellings)?])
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
