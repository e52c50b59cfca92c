//! Wording shared by the messages: suggestions, and users' text made safe to show.

pub use ptx_grammar::suggest::nearest;

/// Escapes the characters of `text` that a terminal would obey or hide, such as `\u{1b}`.
pub fn printable(text: &str) -> String {
    if text.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~')) {
        return text.to_owned();
    }
    // Unlike that of `char`, the `escape_debug` of `str` leaves a combining mark on its letter.
    let quotes = ['\\', '\'', '"'];
    let mut safe = String::with_capacity(text.len());
    for piece in text.split_inclusive(quotes) {
        let plain = piece.trim_end_matches(quotes);
        safe.extend(plain.escape_debug());
        safe.push_str(&piece[plain.len()..]);
    }
    safe
}

/// Returns the first `most` characters of `text` as [`printable`] does, with `...` if there are more.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}

/// Returns a user's text in backquotes, cut short and [`printable`].
pub fn quoted(text: &str) -> String {
    const LONGEST_QUOTED: usize = 80;
    format!("`{}`", shortened(text, LONGEST_QUOTED))
}

/// Joins words in backquotes as in "`a`, `b` or `c`", leaving out the end of a long list.
pub fn listed<T: AsRef<str>>(words: &[T], conjunction: &str) -> String {
    const MOST_WORDS: usize = 18;
    const MOST_BYTES: usize = 200;
    let (mut shown, mut bytes) = (Vec::new(), 0);
    for word in words.iter().take(MOST_WORDS).map(|word| quoted(word.as_ref())) {
        bytes += word.len();
        if bytes > MOST_BYTES && !shown.is_empty() {
            break;
        }
        shown.push(word);
    }
    if shown.len() < words.len() {
        shown.push(format!("{} more", words.len() - shown.len()));
    }
    match shown.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} {conjunction} {last}", others.join(", ")),
        None => String::new(),
    }
}
