//! Leaving out the PTX statements whose text is only partly known.

use std::borrow::Cow;

use super::assembly::UNKNOWN_TEXT;
use crate::base::span::Span;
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
