//! What may stand between tokens.

/// The offset of the first token at or after `offset`.
///
/// A comment that is never closed counts as a token, which no parser accepts.
#[inline]
pub(super) fn skip(source: &[u8], mut offset: usize) -> usize {
    loop {
        match source.get(offset) {
            Some(b' ' | b'\t' | b'\n' | b'\r' | 0x0C | 0x1A) => offset += 1,
            Some(b'/') => match comment_length(&source[offset..]) {
                Some(length) => offset += length,
                None => return offset,
            },
            _ => return offset,
        }
    }
}

#[inline(never)]
fn comment_length(text: &[u8]) -> Option<usize> {
    match text {
        [b'/', b'/', ..] => Some(memchr::memchr(b'\n', text).unwrap_or(text.len())),
        [b'/', b'*', inside @ ..] => memchr::memmem::find(inside, b"*/").map(|length| length + 4),
        _ => None,
    }
}
