//! Reading amounts, and the positions and variables in them.

use super::reader::Reader;
use crate::block::family::{Purpose, Use};
use crate::block::notation::Word;
use crate::block::problem::{Place, Result};
use crate::block::read::cursor::Cursor;
use crate::block::read::modifiers::dotted;
use crate::block::tables::leak;
use crate::rule::{Amount, Operator, Subject};
use crate::vocabulary::class::Class;

/// Sums and products nest as they grow, and the evaluator recurses over them.
const MAX_TERMS: usize = 32;

type Term = fn(&mut Reader<'_>, &mut Cursor<'_>) -> Result<Amount>;

/// `.type` or `type[1]`, before a word is known to be a variable.
pub(super) enum Written {
    Word(Word),
    Position(Subject, Place),
}

impl Written {
    /// Reads a dotted word or a position, if one is next.
    pub fn read(cursor: &mut Cursor<'_>) -> Result<Option<Self>> {
        if cursor.sees(".") {
            return dotted(cursor).map(|word| Some(Self::Word(word)));
        }
        let Some(index) = cursor.peek_word().and(cursor.after(1).peek_group('[')) else {
            return Ok(None);
        };
        let start = *cursor;
        let classes = [Class::Type, Class::Space, Class::Vector, Class::Layout];
        let class = cursor
            .keyword(&classes.map(|class| (class.keyword(), class)), "a class of modifiers")?;
        cursor.bump();
        let subject = Subject::Nth(class, index.whole(small_number)?);
        Ok(Some(Self::Position(subject, cursor.place_since(&start))))
    }

    /// Reads a position or any word, which is `what`.
    pub fn read_any(cursor: &mut Cursor<'_>, what: &str) -> Result<Self> {
        Self::read(cursor)?.map_or_else(|| cursor.word(what).map(Self::Word), Ok)
    }

    /// Returns the word, if it is a literal modifier and not a variable.
    pub fn literal(&self, reader: &Reader<'_>) -> Option<&Word> {
        match self {
            Self::Word(word) if !reader.is_variable(word) => Some(word),
            _ => None,
        }
    }

    /// Returns the position or the variable, and notes its use.
    pub fn subject(&self, reader: &mut Reader<'_>, purpose: Purpose) -> Result<Subject> {
        let (subject, at) = match self {
            Self::Position(subject, at) => (*subject, *at),
            Self::Word(word) => {
                let (is_known, what) = (reader.is_variable(word), "a variable of this block");
                let variable = reader.checked(word, is_known, what, &|| reader.variables())?;
                (Subject::Variable(variable), word.at)
            }
        };
        reader.entry.uses.push(Use { subject, at, purpose });
        Ok(subject)
    }
}

pub(super) fn integer(cursor: &mut Cursor<'_>) -> Result<i64> {
    let sign = if cursor.eat("-") { -1 } else { 1 };
    let word = cursor.word("a number")?;
    let hexadecimal = word.text.strip_prefix("0x").map(|digits| i64::from_str_radix(digits, 16));
    let value = hexadecimal.unwrap_or_else(|| word.text.parse()).map(|value| sign * value);
    value.map_err(|_| word.at.error(format!("`{}` is not a number", word.text)))
}

fn small_number(cursor: &mut Cursor<'_>) -> Result<u8> {
    u8::try_from(integer(cursor)?).map_err(|_| cursor.previous.error("this index is out of range"))
}

pub(super) fn amount(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<Amount> {
    chain(reader, cursor, &[("+", Operator::Add), ("-", Operator::Subtract)], |reader, cursor| {
        chain(reader, cursor, &[("*", Operator::Multiply), ("/", Operator::Divide)], factor)
    })
}

fn chain(
    reader: &mut Reader<'_>,
    cursor: &mut Cursor<'_>,
    operators: &[(&str, Operator)],
    term: Term,
) -> Result<Amount> {
    let mut left = term(reader, cursor)?;
    for _ in 0..MAX_TERMS {
        let Some(&(_, operator)) = operators.iter().find(|(sign, _)| cursor.eat(sign)) else {
            return Ok(left);
        };
        left = Amount::Binary(leak(left), operator, leak(term(reader, cursor)?));
    }
    Err(cursor.previous.error("this amount has too many terms"))
}

fn factor(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<Amount> {
    let number = |reader: &mut Reader<'_>, written: Written, index| {
        Ok(Amount::Digits(written.subject(reader, Purpose::Number(index))?, index))
    };
    if let Some(inner) = cursor.eat_group('(') {
        return inner.whole(|inner| amount(reader, inner));
    }
    if let Some(written) = Written::read(cursor)? {
        return number(reader, written, 0);
    }
    if cursor.sees("-")
        || cursor.peek_word().is_some_and(|word| word.as_bytes()[0].is_ascii_digit())
    {
        return integer(cursor).map(Amount::Number);
    }
    if let Some(arguments) = cursor.after(1).peek_group('(') {
        let functions: [(&str, Term); 4] =
            [("bits", bits), ("digits", digits), ("length", length), ("max", greater)];
        let function = cursor.keyword(&functions, "a function")?;
        cursor.bump();
        return arguments.whole(|arguments| function(reader, arguments));
    }
    let start = *cursor;
    if cursor.after(1).sees(".") && !cursor.after(1).sees("..") && cursor.eat_keyword("shape") {
        cursor.bump();
        let index = cursor.keyword(&[("m", 0), ("n", 1), ("k", 2)], "a dimension of a shape")?;
        let shape = Written::Position(Subject::Nth(Class::Shape, 0), cursor.place_since(&start));
        return number(reader, shape, index);
    }
    if cursor.eat_keyword("unknown") {
        return Ok(Amount::Unknown);
    }
    // Names may have hyphens, so `size - 1` is a subtraction only if no operand is named `size-1`.
    let name = cursor.name("an amount")?;
    if !reader.has(&name.text) && start.peek_word().is_some_and(|word| reader.has(word)) {
        *cursor = start;
        return reader.operand(&cursor.word("")?).map(Amount::Value);
    }
    reader.operand(&name).map(Amount::Value)
}

fn bits(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<Amount> {
    match Written::read(cursor)? {
        Some(written) => written.subject(reader, Purpose::Width).map(Amount::Bits),
        None => reader.operand(&cursor.name("a type or an operand")?).map(Amount::Width),
    }
}

fn digits(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<Amount> {
    let written = Written::read(cursor)?.ok_or_else(|| cursor.expected("a variable"))?;
    cursor.expect(",")?;
    let index = small_number(cursor)?;
    Ok(Amount::Digits(written.subject(reader, Purpose::Number(index))?, index))
}

fn length(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<Amount> {
    reader.operand(&cursor.name("an operand")?).map(Amount::Length)
}

fn greater(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<Amount> {
    let left = amount(reader, cursor)?;
    cursor.expect(",")?;
    Ok(Amount::Binary(leak(left), Operator::Max, leak(amount(reader, cursor)?)))
}
