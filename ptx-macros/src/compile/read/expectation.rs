//! Reading what follows the colon in `d: .vec of .type or wider`.

use super::condition::{amount, any_word, integer, keyword, subject};
use super::cursor::Cursor;
use super::modifiers::dotted;
use crate::compile::entry::{Expectation, Subject};
use crate::compile::error::{Result, suggestion};
use crate::compile::notation::Word;
use crate::compile::vocabulary::STATE_SPACES;

pub(super) fn expectation(cursor: &mut Cursor<'_>) -> Result<Expectation> {
    let mut expectation = Expectation::default();
    let mut ahead = cursor.clone();
    if let Ok(length) = amount(&mut ahead)
        && ahead.eat_keyword("of")
    {
        expectation.length = Some(length);
        *cursor = ahead;
    }
    if expectation.length.is_some()
        || !matches!(cursor.peek_word(), Some("or" | "not" | "only" | "in"))
    {
        if cursor.eat_keyword("matrix_register") {
            let word = |text: &str| Word { text: text.to_owned(), at: cursor.previous.clone() };
            expectation.bases.push((Subject::Word(word(".b32")), false));
            expectation.with.push(word(".pred"));
            expectation.without.push(word("integer"));
        } else {
            expectation.bases = cursor.separated("|", base)?;
        }
    }
    loop {
        if cursor.eat_keyword("or") {
            expectation.with.push(any_word(cursor, "what else the operand may be")?);
        } else if cursor.eat_keyword("not") {
            expectation.without.push(any_word(cursor, "what the operand may not be")?);
        } else if cursor.eat_keyword("only") {
            let at = cursor.place();
            let words = excluded_by_only(cursor)?.into_iter();
            expectation
                .without
                .extend(words.map(|text| Word { text: text.to_owned(), at: at.clone() }));
        } else if cursor.eat_keyword("in") {
            expectation.values = match cursor.eat_group('{') {
                Some(ranges) => ranges.whole(|ranges| ranges.separated(",", range))?,
                None => vec![range(cursor)?],
            };
        } else {
            return Ok(expectation);
        }
    }
}

/// Reads what follows `only`, and returns the kinds that it rules out.
fn excluded_by_only(cursor: &mut Cursor<'_>) -> Result<Vec<&'static str>> {
    if !cursor.sees(".") {
        let exclusions: [(&str, &[&str]); 4] = [
            ("register", &["constant", "offset"]),
            ("constant", &["register"]),
            ("integer", &["register", "function", "float"]),
            ("braces", &["scalar"]),
        ];
        return Ok(keyword(cursor, &exclusions, "a kind that `only` takes")?.to_vec());
    }
    let spaces = || STATE_SPACES.iter().map(|(space, _)| *space);
    let kept = cursor.separated("|", dotted)?;
    if let Some(Word { text, at }) =
        kept.iter().find(|word| !spaces().any(|space| space == word.text))
    {
        return Err(at.hinted(format!("`{text}` is not a state space"), suggestion(text, spaces())));
    }
    Ok(spaces().filter(|space| !kept.iter().any(|word| word.text == *space)).collect())
}

fn base(cursor: &mut Cursor<'_>) -> Result<(Subject, bool)> {
    let is_doubled = cursor.eat_keyword("double");
    let subject = match subject(cursor)? {
        Some(subject) => subject,
        None => Subject::Word(cursor.word("a type")?),
    };
    Ok((subject, is_doubled))
}

fn range(cursor: &mut Cursor<'_>) -> Result<[i64; 3]> {
    let start = cursor.place();
    let first = integer(cursor)?;
    let last = if cursor.eat("..=") { integer(cursor)? } else { first };
    let step = if cursor.eat_keyword("step") { integer(cursor)? } else { 1 };
    if last < first || step < 1 {
        return Err(start
            .through(cursor.previous)
            .hinted("this range is empty", "write it as `0..=15` or `24..=256 step 8`"));
    }
    Ok([first, last, step])
}
