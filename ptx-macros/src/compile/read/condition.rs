//! Reading the conditions and amounts of a `where` block.

use super::cursor::Cursor;
use super::modifiers::dotted;
use super::tokens::spell;
use crate::compile::entry::{Amount, Condition, Operator, Relation, Subject, Target, Version};
use crate::compile::error::{Result, suggestion};
use crate::compile::notation::Word;
use crate::compile::releases::Architecture;
use crate::compile::spelling::Class;

/// Sums and products nest as they grow, and later stages recurse over them.
const MAX_TERMS: usize = 32;

pub(super) fn condition(cursor: &mut Cursor<'_>) -> Result<Condition> {
    fn joined(mut parts: Vec<Condition>, join: fn(Vec<Condition>) -> Condition) -> Condition {
        if parts.len() == 1 { parts.remove(0) } else { join(parts) }
    }
    let alternatives = cursor
        .separated("|", |cursor| Ok(joined(cursor.separated("&", negatable)?, Condition::All)))?;
    Ok(joined(alternatives, Condition::Any))
}

/// Refuses the second half of Rust's `&&`, `||` or `==`, once the first is read.
fn refuse_doubled(cursor: &Cursor<'_>, sign: &str) -> Result<()> {
    if !cursor.sees(sign) {
        return Ok(());
    }
    Err(cursor
        .previous
        .through(cursor.place())
        .hinted(format!("a condition has no `{sign}{sign}`"), format!("write `{sign}`")))
}

fn negatable(cursor: &mut Cursor<'_>) -> Result<Condition> {
    let is_negated = cursor.eat("!");
    let atom = atom(cursor)?;
    for (doubled, sign) in [("&&", "&"), ("||", "|")] {
        if cursor.sees(doubled) {
            refuse_doubled(&cursor.after(1), sign)?;
        }
    }
    Ok(negated_if(is_negated, atom))
}

fn negated_if(is_negated: bool, condition: Condition) -> Condition {
    if is_negated { Condition::Not(Box::new(condition)) } else { condition }
}

fn atom(cursor: &mut Cursor<'_>) -> Result<Condition> {
    if let Some(inner) = cursor.eat_group('(') {
        return inner.whole(condition);
    }
    if cursor.eat_keyword("ptx") {
        return version(cursor).map(Condition::Version);
    }
    if cursor.eat_keyword("texmode_independent") {
        return Ok(Condition::IndependentSamplers);
    }
    if cursor.peek_word().is_some_and(|word| word.starts_with("sm_")) {
        return target(cursor).map(Condition::Target);
    }
    if !cursor.sees(".") && cursor.peek_word().is_none() {
        return Err(cursor.expected("a condition"));
    }
    let left = amount(cursor)?;
    let relations = [
        ("!=", Relation::NotEqual),
        ("<=", Relation::AtMost),
        (">=", Relation::AtLeast),
        ("<", Relation::Less),
        (">", Relation::Greater),
        ("=", Relation::Equal),
    ];
    if let Some((operator, relation)) =
        relations.into_iter().find(|(operator, _)| cursor.eat(operator))
    {
        if operator == "=" {
            refuse_doubled(cursor, "=")?;
        }
        return Ok(match (left, amount(cursor)?) {
            (Amount::Digits(left, 0), Amount::Digits(right, 0))
                if matches!(operator, "=" | "!=") =>
            {
                negated_if(operator == "!=", Condition::Equal(left, right))
            }
            (left, right) => Condition::Compare(left, relation, right),
        });
    }
    match left {
        Amount::Digits(subject, 0) if cursor.eat_keyword("in") => {
            let set =
                cursor.eat_group('{').ok_or_else(|| cursor.expected("modifiers in braces"))?;
            Ok(Condition::In(subject, set.whole(|set| set.separated(",", dotted))?))
        }
        Amount::Digits(subject, 0) => Ok(Condition::Present(subject)),
        Amount::Value(operand) if cursor.eat_keyword("is") => {
            Ok(Condition::Is(operand, any_word(cursor, "a kind of operand")?))
        }
        Amount::Value(name) => Ok(Condition::Named(name)),
        _ => Err(cursor.expected("a comparison such as `=` or `>`")),
    }
}

/// Reads a word with or without a dot.
pub(super) fn any_word(cursor: &mut Cursor<'_>, what: &str) -> Result<Word> {
    if cursor.sees(".") { dotted(cursor) } else { cursor.name(what) }
}

pub(super) fn version(cursor: &mut Cursor<'_>) -> Result<Version> {
    let start = cursor.clone();
    if cursor.peek_word().is_some() {
        cursor.bump();
    }
    while cursor.eat(".") && cursor.peek_word().is_some() {
        cursor.bump();
    }
    let text = spell(cursor.since(&start));
    let version = text
        .split_once('.')
        .and_then(|(major, minor)| Some((major.parse().ok()?, minor.parse().ok()?)));
    let at = if text.is_empty() {
        start.place().clone()
    } else {
        start.place().through(cursor.previous)
    };
    let number = version.ok_or_else(|| {
        at.hinted("this is not a PTX version", "write two numbers with a dot, as in `ptx 8.0`")
    })?;
    Ok(Version { number, at })
}

pub(super) fn target(cursor: &mut Cursor<'_>) -> Result<Target> {
    let word = cursor.word("a version such as `ptx 8.0`, or a target such as `sm_90`")?;
    let architecture = Architecture::from_name(&word.text).ok_or_else(|| {
        word.at.hinted(
            format!("`{}` is not a target", word.text),
            "write a target as `sm_90`, `sm_90a` or `sm_100f`, and a version as `ptx 8.0`",
        )
    })?;
    Ok(Target { architecture, at: word.at })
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

pub(super) fn integer(cursor: &mut Cursor<'_>) -> Result<i64> {
    let sign = if cursor.eat("-") { -1 } else { 1 };
    let word = cursor.word("a number")?;
    let value = word
        .text
        .strip_prefix("0x")
        .map_or_else(|| word.text.parse(), |digits| i64::from_str_radix(digits, 16));
    value
        .map(|value| sign * value)
        .map_err(|_| word.at.error(format!("`{}` is not a number", word.text)))
}

/// Reads `.type` or `type[1]`, if one is next.
pub(super) fn subject(cursor: &mut Cursor<'_>) -> Result<Option<Subject>> {
    if cursor.sees(".") {
        return dotted(cursor).map(|word| Some(Subject::Word(word)));
    }
    let Some(index) = cursor.after(1).peek_group('[').filter(|_| cursor.peek_word().is_some())
    else {
        return Ok(None);
    };
    let start = cursor.place();
    let classes = [Class::Type, Class::Space, Class::Vector, Class::Layout]
        .map(|class| (class.keyword(), class));
    let class = keyword(cursor, &classes, "a class of modifiers")?;
    cursor.bump();
    Ok(Some(Subject::Nth(class, index.whole(small_number)?, start.through(cursor.previous))))
}

fn small_number(cursor: &mut Cursor<'_>) -> Result<u8> {
    u8::try_from(integer(cursor)?).map_err(|_| cursor.previous.error("this index is out of range"))
}

/// Reads one of some words, and gives what it stands for.
pub(super) fn keyword<T: Copy>(
    cursor: &mut Cursor<'_>,
    meanings: &[(&str, T)],
    what: &str,
) -> Result<T> {
    let word = cursor.word(what)?;
    let meaning =
        meanings.iter().find(|(keyword, _)| *keyword == word.text).map(|(_, meaning)| *meaning);
    meaning.ok_or_else(|| {
        word.at.hinted(
            format!("`{}` is not {what}", word.text),
            suggestion(&word.text, meanings.iter().map(|(keyword, _)| *keyword)),
        )
    })
}

pub(super) fn amount(cursor: &mut Cursor<'_>) -> Result<Amount> {
    chain(cursor, &[("+", Operator::Add)], |cursor| {
        chain(cursor, &[("*", Operator::Multiply), ("/", Operator::Divide)], factor)
    })
}

fn chain(
    cursor: &mut Cursor<'_>,
    operators: &[(&str, Operator)],
    term: fn(&mut Cursor<'_>) -> Result<Amount>,
) -> Result<Amount> {
    let mut left = term(cursor)?;
    for _ in 0..MAX_TERMS {
        let Some(&(_, operator)) = operators.iter().find(|(sign, _)| cursor.eat(sign)) else {
            return Ok(left);
        };
        left = Amount::Binary(Box::new(left), operator, Box::new(term(cursor)?));
    }
    Err(cursor.previous.error("this amount has too many terms"))
}

fn factor(cursor: &mut Cursor<'_>) -> Result<Amount> {
    if let Some(inner) = cursor.eat_group('(') {
        return inner.whole(amount);
    }
    if let Some(subject) = subject(cursor)? {
        return Ok(Amount::Digits(subject, 0));
    }
    if cursor.sees("-")
        || cursor
            .peek_word()
            .is_some_and(|word| word.starts_with(|first: char| first.is_ascii_digit()))
    {
        return integer(cursor).map(Amount::Number);
    }
    if let Some(arguments) = cursor.after(1).peek_group('(') {
        let functions: [(&str, Function); 4] = [
            ("bits", bits),
            ("digits", digits),
            ("length", |cursor| cursor.name("an operand").map(Amount::Length)),
            ("max", greater),
        ];
        let function = keyword(cursor, &functions, "a function")?;
        cursor.bump();
        return arguments.whole(function);
    }
    let start = cursor.place();
    if cursor.after(1).sees(".") && !cursor.after(1).sees("..") && cursor.eat_keyword("shape") {
        cursor.bump();
        let index = keyword(cursor, &[("m", 0), ("n", 1), ("k", 2)], "a dimension of a shape")?;
        return Ok(Amount::Digits(
            Subject::Nth(Class::Shape, 0, start.through(cursor.previous)),
            index,
        ));
    }
    if cursor.eat_keyword("unknown") {
        Ok(Amount::Unknown)
    } else {
        cursor.name("an amount").map(Amount::Value)
    }
}

type Function = fn(&mut Cursor<'_>) -> Result<Amount>;

fn bits(cursor: &mut Cursor<'_>) -> Result<Amount> {
    match subject(cursor)? {
        Some(subject) => Ok(Amount::Bits(subject)),
        None => cursor.name("a type or an operand").map(Amount::Width),
    }
}

fn digits(cursor: &mut Cursor<'_>) -> Result<Amount> {
    let subject = subject(cursor)?.ok_or_else(|| cursor.expected("a variable"))?;
    cursor.expect(",")?;
    Ok(Amount::Digits(subject, small_number(cursor)?))
}

fn greater(cursor: &mut Cursor<'_>) -> Result<Amount> {
    let left = amount(cursor)?;
    cursor.expect(",")?;
    Ok(Amount::Binary(Box::new(left), Operator::Max, Box::new(amount(cursor)?)))
}
