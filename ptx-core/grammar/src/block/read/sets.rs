//! Mending the sets of definitions: ranges in words, a comma too many, and one missing at a line's end.

use super::cursor::Cursor;
use super::tokens::{Kind, Token};
use crate::block::family::MAX_VALUES;
use crate::block::notation::Word;
use crate::block::problem::{Lint, Place, Problems, Result};

/// Returns the tokens with every set listed in braces, and the patterns that are too wide to list.
pub(in crate::block) fn mended(
    tokens: Vec<Token>,
    problems: &mut Problems,
) -> (Vec<Token>, Vec<String>) {
    let (mut kept, mut patterns) = (Vec::<Token>::with_capacity(tokens.len()), Vec::new());
    let mut rest = tokens.into_iter();
    loop {
        let follows_name = kept.last().is_some_and(|last| is(last, '='));
        if follows_name && let Some(length) = range_length(rest.as_slice()) {
            let range = Vec::from_iter(rest.by_ref().take(length));
            let at = range[0].at.through(range[length - 1].at);
            kept.push(token(Kind::Group('{', listed(range, &mut patterns, problems)), at));
            continue;
        }
        let Some(mut next) = rest.next() else { return (kept, patterns) };
        if follows_name && let Kind::Group('{', members) = &mut next.kind {
            let written = std::mem::take(members);
            *members = if range_length(&written) == Some(written.len()) {
                listed(written, &mut patterns, problems)
            } else {
                with_single_commas(written, problems)
            };
        }
        kept.push(next);
    }
}

fn token(kind: Kind, at: Place) -> Token {
    Token { kind, at, starts_line: false, docs: String::new() }
}

fn is(token: &Token, sign: char) -> bool {
    matches!(token.kind, Kind::Punct(found) if found == sign)
}

/// Returns the length of `.hxy, where x,y are from { 0, 1 }`, if `tokens` start with such a range.
fn range_length(tokens: &[Token]) -> Option<usize> {
    let mut cursor = Cursor::new(tokens);
    if !(cursor.eat(".")
        && cursor.word("").is_ok()
        && cursor.eat(",")
        && cursor.eat_keyword("where"))
    {
        return None;
    }
    while cursor.word("").is_ok() || cursor.eat(",") {}
    cursor.eat_group('{').map(|_| tokens.len() - cursor.rest.len())
}

/// Returns the members that a range stands for. A faulty one, or too wide a one, stands for its pattern.
fn listed(
    mut range: Vec<Token>,
    patterns: &mut Vec<String>,
    problems: &mut Problems,
) -> Vec<Token> {
    let at = range[0].at.through(range[1].at);
    let pattern = Word { text: range[1].text(), at };
    let values = values(&pattern, Cursor { rest: &range[4..], previous: range[3].at });
    match problems.keep(values) {
        Some(Some(values)) => {
            let member = |value| [Kind::Punct('.'), Kind::Word(value), Kind::Punct(',')];
            return values.into_iter().flat_map(member).map(|kind| token(kind, at)).collect();
        }
        Some(None) => {
            problems.warn(
                Lint::PastedProse,
                at,
                format_args!(
                    "`.{}` has too many values for an enum, so any selector is read there",
                    pattern.text
                ),
                "it stays in its operand; with rules, admit it as in `a: or lanes;`",
            );
            patterns.push(format!(".{}", pattern.text));
        }
        None => {}
    }
    range.truncate(2);
    range
}

/// Reads `x,y are from { 0, ..., 3 }`. Returns what `pattern` can then spell, unless that is too much.
fn values(pattern: &Word, mut cursor: Cursor<'_>) -> Result<Option<Vec<String>>> {
    let letters = cursor.separated(",", |cursor| cursor.word("a letter"))?;
    cursor.keyword(&[("are", ()), ("is", ())], "`are`")?;
    cursor.expect_keyword("from")?;
    let set = cursor.eat_group('{').ok_or_else(|| cursor.expected("digits in braces"))?;
    let digits = set.whole(digits)?;
    let ending = String::from_iter(letters.iter().map(|letter| letter.text.as_str()));
    let stem = pattern.text.strip_suffix(&ending).ok_or_else(|| {
        let message = format!("`.{}` does not end in `{ending}`", pattern.text);
        pattern.at.hinted(message, "write a range as `.hxy, where x,y are from { 0, 1 }`")
    })?;
    let mut values = vec![stem.to_owned()];
    for _ in letters {
        if values.len() * digits.len() > MAX_VALUES {
            return Ok(None);
        }
        let longer = |value| digits.iter().map(move |digit| format!("{value}{digit}"));
        values = values.iter().flat_map(longer).collect();
    }
    Ok(Some(values))
}

fn digits(cursor: &mut Cursor<'_>) -> Result<Vec<u8>> {
    let mut all: Vec<u8> = Vec::new();
    cursor.separated(",", |cursor| {
        let ends_run = cursor.eat("...") && cursor.eat(",");
        let word = cursor.word("a digit")?;
        let digit: u8 = word.text.parse().map_err(|_| word.at.error("expected a digit"))?;
        let first = all.last().filter(|_| ends_run).map_or(digit, |last| last.saturating_add(1));
        all.extend(first.min(digit)..=digit);
        Ok(())
    })?;
    Ok(all)
}

/// Returns the letters before the first digit of a word: the `b` of `b10`.
fn stem(token: &Token) -> Option<&str> {
    let Kind::Word(word) = &token.kind else { return None };
    Some(&word[..word.find(|next: char| next.is_ascii_digit())?])
}

fn with_single_commas(members: Vec<Token>, problems: &mut Problems) -> Vec<Token> {
    let (mut kept, mut rest) = (Vec::<Token>::with_capacity(members.len()), members.into_iter());
    while let Some(next) = rest.next() {
        match (kept.last(), rest.as_slice().first()) {
            (Some(last), _) if is(last, ',') && is(&next, ',') => {
                let message = "there is no member before this comma, so it is skipped";
                problems.warn(Lint::StrayComma, next.at, message, "remove it, or add the member");
                continue;
            }
            (Some(last), Some(word))
                if next.starts_line
                    && is(&next, '.')
                    && stem(last).is_some()
                    && stem(last) == stem(word) =>
            {
                let (first, second) = (last.text(), word.text());
                problems.warn(
                    Lint::MissingComma,
                    next.at.through(word.at),
                    format_args!("`.{first}` and `.{second}` are taken for two values"),
                    format_args!("put a comma between them: `.{first}, .{second}`"),
                );
                kept.push(token(Kind::Punct(','), next.at));
            }
            _ => {}
        }
        kept.push(next);
    }
    kept
}
