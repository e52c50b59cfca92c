//! Reading modifiers and definitions.

use super::cursor::Cursor;
use super::tokens::{docs, spell};
use crate::block::family::MAX_DEFINITIONS;
use crate::block::notation::{Definition, Member, Piece, Word};
use crate::block::problem::Result;

fn eat_separator(cursor: &mut Cursor<'_>) -> Option<&'static str> {
    if cursor.eat("::") {
        Some("::")
    } else if cursor.sees(":")
        && cursor.after(1).peek_word().is_some_and(|word| word.parse::<u32>().is_ok())
    {
        cursor.eat(":").then_some(":")
    } else {
        (!cursor.sees("..") && cursor.eat(".")).then_some(".")
    }
}

/// Whether a brace group of modifiers is next.
pub(in crate::block) fn sees_group(cursor: &Cursor<'_>) -> bool {
    cursor.peek_group('{').is_some_and(|inner| inner.sees(".") || inner.sees("::"))
}

/// Reads words with the separators before them, such as `.level::cache_hint` or `.async.global`.
pub(in crate::block) fn dotted(cursor: &mut Cursor<'_>) -> Result<Word> {
    let start = *cursor;
    while eat_separator(cursor).is_some() {
        cursor.word("a word")?;
        eat_bank(cursor, &start);
    }
    if cursor.since(&start).is_empty() {
        return Err(cursor.expected("a modifier, with its dot"));
    }
    Ok(Word { text: spell(cursor.since(&start)), at: cursor.place_since(&start) })
}

/// Reads the `[3]` of `.const[3]`.
fn eat_bank(cursor: &mut Cursor<'_>, start: &Cursor<'_>) {
    let is_number = |inner: Cursor<'_>| {
        inner.rest.len() == 1 && inner.peek_word().is_some_and(|word| word.parse::<u8>().is_ok())
    };
    if cursor.peek_group('[').is_some_and(is_number)
        && spell(cursor.since(start)).ends_with(".const")
    {
        cursor.bump();
    }
}

/// Reads the name of a definition: `.type`, `::op`, `.sem.sco`, `vop` or `cp-size`.
fn definition_name(cursor: &mut Cursor<'_>) -> Result<Word> {
    if cursor.peek_word().is_some() { cursor.name("a name") } else { dotted(cursor) }
}

pub(in crate::block) fn starts_definition(cursor: &Cursor<'_>) -> bool {
    const LONGEST_NAME: usize = 32;
    let mut ahead = Cursor { rest: &cursor.rest[..cursor.rest.len().min(LONGEST_NAME)], ..*cursor };
    definition_name(&mut ahead).is_ok() && ahead.sees("=")
}

/// Whether a definition such as `.type =` is next. It ends a form that lacks its `;`.
fn starts_short_definition(cursor: &Cursor<'_>) -> bool {
    starts_definition(cursor)
        && dotted(&mut { *cursor }).is_ok_and(|name| name.text.rfind('.') == Some(0))
}

/// Reads modifiers for as long as there are any. In a form, a definition may follow with no `;` between.
pub(in crate::block) fn pieces(cursor: &mut Cursor<'_>, is_in_form: bool) -> Result<Vec<Piece>> {
    let mut pieces = Vec::new();
    loop {
        let start = *cursor;
        if is_in_form && starts_short_definition(cursor) {
            return Ok(pieces);
        } else if let Some(inner) = cursor.peek_group('{').filter(|_| sees_group(cursor)) {
            cursor.bump();
            pieces.push(Piece::Group { is_optional: true, choices: choices(inner, ".")? });
        } else if let Some(separator) = eat_separator(cursor) {
            if let Some(inner) = cursor.eat_group('{') {
                let choices = choices(inner, separator)?;
                pieces.push(Piece::Group { is_optional: choices.len() == 1, choices });
            } else if !(cursor.is_empty() && !is_in_form && !pieces.is_empty()) {
                // The manual prints `{.abs.}`, so a group may end in a dot.
                cursor.word(&format!("a word after `{separator}`"))?;
                eat_bank(cursor, &start);
                pieces.push(Piece::Word(Word {
                    text: spell(cursor.since(&start)),
                    at: cursor.place_since(&start),
                }));
            }
        } else {
            return Ok(pieces);
        }
    }
}

fn choices(inner: Cursor<'_>, separator: &str) -> Result<Vec<Vec<Piece>>> {
    if inner.is_empty() {
        return Err(inner
            .hinted("this group is empty", "put a modifier in it, as in `{.ftz}`, or remove it"));
    }
    Ok(members(inner, separator)?.into_iter().map(|member| member.pieces).collect())
}

/// Reads the items of a set or group. One that lacks its separator gets `separator`.
fn members(mut inner: Cursor<'_>, separator: &str) -> Result<Vec<Member>> {
    let mut members = Vec::new();
    while !inner.is_empty() {
        if inner.sees(",") {
            return Err(inner.hinted("there is no member before this comma", "remove the comma"));
        }
        let start = inner;
        let mut all = Vec::new();
        let sign = if separator.is_empty() && inner.eat("-") { "-" } else { "" };
        if inner.peek_word().is_some() {
            let mut word = inner.word("a word")?;
            if separator.is_empty() && word.text.starts_with("0x") {
                word.text = literal(&word)?.to_string();
            }
            all.push(Piece::Word(Word { text: format!("{sign}{separator}{}", word.text), ..word }));
        }
        all.extend(pieces(&mut inner, false)?);
        if all.is_empty() {
            return Err(inner.expected("a member"));
        }
        if spell(inner.since(&start)) == "none" {
            all.clear();
        }
        let at = start.place().through(inner.previous);
        // Footnote marks.
        while inner.eat("*") {}
        if !inner.is_empty() {
            inner.expect(",")?;
        }
        members.push(Member { pieces: all, at, docs: docs(inner.since(&start)) });
    }
    Ok(members)
}

/// Reads `.a = .b = { members }` as one definition for each name.
pub(in crate::block) fn definitions(cursor: &mut Cursor<'_>) -> Result<Vec<Definition>> {
    let start = *cursor;
    let mut names = Vec::new();
    while starts_definition(cursor) {
        names.push(definition_name(cursor)?);
        cursor.expect("=")?;
    }
    if names.len() > MAX_DEFINITIONS {
        return Err(start.place().over_limit(MAX_DEFINITIONS, "definitions"));
    }
    let example = format!(
        "list the members in braces: `{} = {{ .a, .b }};`",
        names.first().map_or("", |name| &name.text)
    );
    let Some(set) = cursor.eat_group('{') else {
        return Err(cursor
            .place()
            .through(cursor.after(usize::from(cursor.sees("."))).place())
            .hinted("this set has no braces", example));
    };
    if set.is_empty() {
        return Err(set.hinted("this set is empty", example));
    }
    let define = |name: Word| {
        let separator = [".", "::"]
            .into_iter()
            .find(|separator| name.text.starts_with(separator))
            .unwrap_or_default();
        Ok(Definition { members: members(set, separator)?, name, docs: docs(cursor.since(&start)) })
    };
    names.into_iter().map(define).collect()
}

/// Reads a literal operand, which is decimal or hexadecimal. Like PTX, it keeps 64 bits.
pub(super) fn literal(word: &Word) -> Result<i64> {
    let value = match word.text.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).map(u64::cast_signed),
        None => word.text.parse(),
    };
    value.map_err(|_| {
        word.at.hinted(
            format!("`{}` is neither a name nor a number", word.text),
            "write a number of at most 64 bits, as `16` or `0xffffffff`",
        )
    })
}
