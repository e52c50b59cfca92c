//! Wording shared by the messages.

/// The candidate that `word` most likely misspells.
pub(crate) fn nearest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    nearest_among(word, &mut candidates.into_iter())
}

/// Not generic, so that it is compiled once.
fn nearest_among<'a>(word: &str, candidates: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_COMPARED: usize = 80;
    if word.len() > LONGEST_COMPARED {
        return None;
    }
    let lowered = word.to_ascii_lowercase();
    let tolerance = (word.len() / 3).clamp(1, 4);
    candidates
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= tolerance && *candidate != word)
        .map(|candidate| {
            (strsim::osa_distance(&lowered, &candidate.to_ascii_lowercase()), candidate)
        })
        .filter(|&(distance, _)| distance <= tolerance)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// The user's text in backquotes, cut short and with control characters escaped.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST_QUOTED: usize = 80;
    let mut quote = String::from("`");
    let mut previous = '`';
    for (index, character) in text.chars().enumerate() {
        if index == LONGEST_QUOTED {
            quote.push_str("...");
            break;
        } else if character.is_ascii() && !character.is_control() || is_accent(previous, character)
        {
            quote.push(character);
        } else {
            quote.extend(character.escape_debug());
        }
        previous = character;
    }
    quote + "`"
}

/// Whether `character` shows as it is after `previous`, as a combining mark does on a letter.
fn is_accent(previous: char, character: char) -> bool {
    // The `escape_debug` of `str` escapes a combining mark only at the start.
    let pair = String::from_iter([previous, character]);
    (previous.is_alphabetic() || !previous.is_ascii())
        && pair.escape_debug().last() == Some(character)
}

/// Joins words in backquotes as in "`a`, `b` or `c`", leaving out the end of a long list.
pub(crate) fn listed<T: AsRef<str>>(words: &[T], conjunction: &str) -> String {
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
