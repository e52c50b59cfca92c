//! Handles PTX with unknown parts: guesses the constants inside words, and blanks the other instructions.

use std::borrow::Cow;
use std::cmp::Reverse;

use super::assembly::{Assembly, UNKNOWN_TEXT};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Span;
use crate::check::fragment::mapped::MappedText;
use crate::lex::token::tokens_in;

/// Returns `ptx` with spaces in place of each statement that holds unknown text, so that offsets
/// stay. It is borrowed if there is no such statement.
pub(super) fn known_part(ptx: &[u8]) -> Cow<'_, [u8]> {
    let mut known = Cow::Borrowed(ptx);
    if !ptx.contains(&UNKNOWN_TEXT) {
        return known;
    }
    let (mut start, mut is_unknown) = (None, false);
    let tokens = tokens_in(ptx, Span::new(0, ptx.len()));
    for (token, place) in tokens.chain([(&b";"[..], Span::new(ptx.len(), ptx.len()))]) {
        match token {
            b"{" | b"}" if start.is_none() => {}
            b";" => {
                if let Some(start) = start.take().filter(|_| std::mem::take(&mut is_unknown)) {
                    known.to_mut()[start..place.end()].fill(b' ');
                }
            }
            _ => {
                start.get_or_insert(place.start());
                is_unknown |= token.contains(&UNKNOWN_TEXT);
            }
        }
    }
    known
}

/// The most constants in words that are guessed in one statement.
const MOST_GUESSES: usize = 4;

/// Gives each unknown constant inside a word, as in `.x%1` or `m64n%2k16`, the value that suits the
/// statement best. What `errors_in` still finds in the PTX is then wrong whatever the value is.
pub(super) fn guess_constants(
    assembly: &mut Assembly<'_>,
    errors_in: impl Fn(&Assembly<'_>, &[u8]) -> Vec<Diagnostic>,
) {
    let mut values =
        Vec::from_iter(assembly.constants_in_words.iter().map(|&(_, operand)| (operand, 1)));
    values.sort_unstable();
    values.dedup();
    if !(1..=MOST_GUESSES).contains(&values.len()) {
        return;
    }
    let mut ptx = with_values(assembly, &values);
    let mut errors = errors_in(assembly, ptx.as_bytes());
    // The parser checks modifiers from left to right and then operands, so a later error is progress.
    let is_in_head =
        |error: &Diagnostic| matches!(error.code, Code::UnknownModifier | Code::UnknownOpcode);
    let score = |errors: &[Diagnostic], ptx: &MappedText| {
        let in_heads = errors.iter().filter(|error| is_in_head(error));
        let first = in_heads.clone().next().map(|error| ptx.origin(error.span).start());
        (Reverse(in_heads.count()), first, Reverse(errors.len()))
    };
    for index in (0..values.len()).cycle().take(2 * values.len() - 1) {
        for value in (0..8).chain((8..=256).step_by(8)) {
            if errors.is_empty() {
                break;
            }
            let earlier = std::mem::replace(&mut values[index].1, value);
            let tried = with_values(assembly, &values);
            let found = errors_in(assembly, tried.as_bytes());
            match score(&found, &tried) > score(&errors, &ptx) {
                true => (ptx, errors) = (tried, found),
                false => values[index].1 = earlier,
            }
        }
    }
    // Not every combination of several constants was tried, so only a word without one is surely wrong.
    let written =
        |error: &Diagnostic| &assembly.template.as_bytes()[ptx.origin(error.span).range()];
    let is_sure = |error: &Diagnostic| {
        is_in_head(error) && !written(error).iter().any(|byte| b"%{".contains(byte))
    };
    if values.len() == 1 || errors.iter().all(is_sure) {
        assembly.ptx = ptx;
    }
}

/// The PTX of `assembly` with a value for each operand in a word.
fn with_values(assembly: &Assembly<'_>, values: &[(usize, u32)]) -> MappedText {
    let (mut ptx, mut constants) =
        (MappedText::new(), assembly.constants_in_words.iter().peekable());
    for (offset, &byte) in assembly.ptx.as_bytes().iter().enumerate() {
        let origin = assembly.ptx.origin(Span::new(offset, offset + 1));
        let constant = constants.next_if(|(place, _)| *place == offset);
        match constant.and_then(|(_, operand)| values.iter().find(|(each, _)| each == operand)) {
            Some((_, value)) => ptx.push(value.to_string(), origin),
            None => ptx.push([byte], origin),
        }
    }
    ptx
}
