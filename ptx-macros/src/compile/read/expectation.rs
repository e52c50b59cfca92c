//! Reading what follows the colon in `d: .vec of .type or wider`.

use super::condition::{amount, any_word, integer, subject};
use super::cursor::Cursor;
use crate::compile::entry::{Expectation, Subject};
use crate::compile::error::Result;

pub(super) fn expectation(cursor: &mut Cursor<'_>) -> Result<Expectation> {
    let mut expectation = Expectation::default();
    let mut ahead = cursor.clone();
    if let Ok(length) = amount(&mut ahead)
        && ahead.eat_keyword("of")
    {
        expectation.length = Some(length);
        *cursor = ahead;
    }
    if expectation.length.is_some() || !matches!(cursor.peek_word(), Some("or" | "not" | "in")) {
        expectation.bases = cursor.separated("|", base)?;
    }
    loop {
        if cursor.eat_keyword("or") {
            expectation.with.push(any_word(cursor, "what else the operand may be")?);
        } else if cursor.eat_keyword("not") {
            expectation.without.push(any_word(cursor, "what the operand may not be")?);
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
