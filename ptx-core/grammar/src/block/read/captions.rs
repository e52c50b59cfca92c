//! Dropping the prose that the manual prints between the lines of a block.

use super::cursor::Cursor;
use super::tokens::{Kind, Token};
use crate::block::problem::{Lint, Problems};

/// The most tokens in a caption. The limit keeps the search linear on a block that is one long line.
const LONGEST_CAPTION: usize = 64;

pub(in crate::block) fn without_captions(
    mut tokens: Vec<Token>,
    problems: &mut Problems,
) -> Vec<Token> {
    let (mut is_kept, mut index) = (vec![true; tokens.len()], 0);
    while index < tokens.len() {
        let may_start = index == 0
            || tokens[index].starts_line
            || !is_kept[index - 1]
            || matches!(tokens[index - 1].kind, Kind::Punct(';') | Kind::Group('{', _));
        let Some(length) = may_start.then(|| caption_length(&tokens[index..])).flatten() else {
            index += 1;
            continue;
        };
        let caption = &tokens[index..index + length];
        if !states_default(caption) {
            problems.warn(
                Lint::PastedProse,
                caption[0].at.through(caption[length - 1].at),
                "this is taken for a caption, and skipped",
                "if it is one, remove it or put `//` before it",
            );
        }
        is_kept[index..index + length].fill(false);
        index += length;
    }
    let mut is_kept = is_kept.into_iter();
    tokens.retain(|_| is_kept.next() == Some(true));
    tokens
}

fn is_word(token: &Token) -> bool {
    matches!(token.kind, Kind::Word(_))
}

/// Whether a line is like `.asel defaults to .h10`, which changes no form.
fn states_default(line: &[Token]) -> bool {
    line.windows(2).any(|pair| pair[0].text() == "defaults" && pair[1].text() == "to")
}

/// Returns how many of `tokens` make a caption: words up to a colon, or a line with three words in a row.
fn caption_length(tokens: &[Token]) -> Option<usize> {
    let start = Cursor::new(tokens);
    let starts_form = is_word(&tokens[0])
        && !tokens.get(1).is_some_and(|second| second.starts_line)
        && (start.after(1).sees(".") || start.after(1).peek_group('{').is_some());
    if starts_form || matches!(start.peek_word(), Some("as" | "where")) {
        return None;
    }
    let mut length = 0;
    while length < tokens.len() && (length == 0 || !tokens[length].starts_line) {
        let next = start.after(length);
        match tokens[length].kind {
            _ if length > LONGEST_CAPTION => return None,
            Kind::Punct(':') if next.sees("::") => length += 1,
            Kind::Punct(':') => {
                let word = next.after(1).peek_word();
                let continues_modifier = word.is_some_and(|word| word.parse::<u32>().is_ok());
                return (length > 0 && !continues_modifier).then_some(length + 1);
            }
            Kind::Punct(';' | '=') | Kind::Group('{' | '[', _) => return None,
            _ => {}
        }
        length += 1;
    }
    let line = &tokens[..length];
    let is_capitalised = start.peek_word().is_some_and(|word| word.starts_with(char::is_uppercase));
    let is_heading = (start.peek_word() == Some("Syntax") || (is_capitalised && length > 1))
        && line.iter().all(is_word);
    let is_prose = line.windows(3).any(|three| three.iter().all(is_word));
    // A form may stand on the line of a caption, and go on in the next.
    let has_form = line.windows(3).any(|three| {
        three[0].text().starts_with(char::is_alphabetic)
            && three[1].text() == "."
            && is_word(&three[2])
            && three[0].at.end + 1 == three[2].at.start
    });
    (is_heading || states_default(line) || (is_prose && !has_form)).then_some(length)
}
