//! Reading what operands must be, as in `d: .vec of .type or wider`.

use super::amount::{Written, amount, integer};
use super::reader::{Reader, any_word};
use crate::block::family::Purpose;
use crate::block::problem::Result;
use crate::block::read::cursor::Cursor;
use crate::block::read::modifiers::dotted;
use crate::block::tables::{leak, leak_text};
use crate::collect::{CollectVec, PushEach};
use crate::kinds::Kinds;
use crate::rule::{Base, Effect, Expectation, Subject};
use crate::vocabulary::class::may_be_type;
use crate::vocabulary::data_type::DataType;
use crate::vocabulary::types::{ScalarType, StateSpace};

/// The words after `or` and `not`, other than types and state spaces.
const KINDS: &[(&str, Kinds)] = &[
    ("register", Kinds::REGISTER),
    ("constant", Kinds::CONSTANT),
    ("integer", Kinds::INTEGER_CONSTANT),
    ("float", Kinds::FLOAT_CONSTANT),
    ("offset", Kinds::OFFSET),
    ("wider", Kinds::WIDER),
    ("sink", Kinds::SINK),
    ("special", Kinds::SPECIAL),
    ("variable", Kinds::VARIABLE),
    ("function", Kinds::FUNCTION),
    ("braces", Kinds::BRACES),
    ("scalar", Kinds::SCALAR),
    ("vector_register", Kinds::VECTOR_REGISTER),
    ("component", Kinds::COMPONENT),
    ("lanes", Kinds::LANES),
    ("element", Kinds::ELEMENT),
    ("packed", Kinds::PACKED),
    ("mixed", Kinds::MIXED),
    ("punned", Kinds::PUNNED),
    ("indexed", Kinds::INDEXED),
    ("bare", Kinds::BARE),
];

/// Returns the kinds of the variables that have an address.
fn spaces() -> [(&'static str, Kinds); 5] {
    use StateSpace::{Const, Global, Local, Param, Shared};
    [Const, Global, Local, Param, Shared].map(|space| (space.as_str(), Kinds::space(space)))
}

pub(super) fn entry(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<()> {
    let operands = reader.operands(cursor)?;
    cursor.expect(":")?;
    let mut expectation = Expectation::default();
    if (1..cursor.rest.len()).any(|at| cursor.after(at).peek_word() == Some("of")) {
        expectation.length = Some(amount(reader, cursor)?);
        cursor.expect_keyword("of")?;
    }
    if cursor.eat_keyword("matrix_register") {
        expectation.bases = &[Base::Fixed(DataType::B32)];
        expectation.with = Kinds::declared(ScalarType::Pred);
        expectation.without = Kinds::INTEGER_CONSTANT;
    } else if expectation.length.is_some()
        || !matches!(cursor.peek_word(), Some("or" | "not" | "only" | "in"))
    {
        expectation.bases = cursor.separated("|", |cursor| base(reader, cursor))?.leak();
    }
    loop {
        if cursor.eat_keyword("or") {
            expectation.with |= kind(cursor)?;
        } else if cursor.eat_keyword("not") {
            expectation.without |= kind(cursor)?;
        } else if cursor.eat_keyword("only") {
            expectation.without |= excluded_by_only(cursor)?;
        } else if cursor.eat_keyword("in") {
            expectation.values = match cursor.eat_group('{') {
                Some(ranges) => ranges.whole(|ranges| ranges.separated(",", range))?.leak(),
                None => leak([range(cursor)?]),
            };
        } else {
            return reader.add(Effect::Expect(operands, leak(expectation)));
        }
    }
}

fn kind(cursor: &mut Cursor<'_>) -> Result<Kinds> {
    let mut kinds = [KINDS, &spaces()].concat();
    kinds.push_each(ScalarType::ALL.iter().map(|&type_| (type_.as_str(), Kinds::declared(type_))));
    any_word(cursor, "a kind of operand")?.among(&kinds, "a kind of operand")
}

/// Reads what follows `only`, and returns the kinds that it rules out.
fn excluded_by_only(cursor: &mut Cursor<'_>) -> Result<Kinds> {
    if !cursor.sees(".") {
        let exclusions = [
            ("register", Kinds::CONSTANT | Kinds::OFFSET),
            ("constant", Kinds::REGISTER),
            ("integer", Kinds::REGISTER | Kinds::FUNCTION | Kinds::FLOAT_CONSTANT),
            ("braces", Kinds::SCALAR),
        ];
        return cursor.keyword(&exclusions, "a kind that `only` takes");
    }
    let kept = cursor.separated("|", |cursor| dotted(cursor)?.among(&spaces(), "a state space"))?;
    Ok(spaces()
        .into_iter()
        .fold(Kinds::empty(), |all, (_, space)| all | space.when(!kept.contains(&space))))
}

fn base(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<Base> {
    let is_doubled = cursor.eat_keyword("double");
    let written = Written::read_any(cursor, "a type")?;
    let Some(word) = written.literal(reader) else {
        let subject = written.subject(reader, Purpose::Type)?;
        return Ok(if is_doubled { Base::Double(subject) } else { Base::Of(subject) });
    };
    if DataType::from_spelling(&word.text).is_none() && may_be_type(&word.text) {
        let newer = Subject::Word(leak_text(&word.text));
        return Ok(if is_doubled { Base::Double(newer) } else { Base::Of(newer) });
    }
    let mut bases =
        vec![("any", Base::Any), ("label", Base::Label), ("branch_targets", Base::BranchTargets)];
    bases.push_each(DataType::ALL.iter().map(|&type_| (type_.as_str(), Base::Fixed(type_))));
    // The word is no variable, but the error may suggest one.
    let variables = || reader.variables().into_iter().map(|word| (word, Base::Any));
    let what = "a type, or a variable of this block";
    match word
        .among(&bases, what)
        .or_else(|_| word.among(&variables().chain(bases).collect_vec(), what))?
    {
        Base::Fixed(type_) if is_doubled => Ok(Base::Double(Subject::Word(type_.as_str()))),
        base => Ok(base),
    }
}

fn range(cursor: &mut Cursor<'_>) -> Result<[i64; 3]> {
    let start = *cursor;
    let first = integer(cursor)?;
    let last = if cursor.eat("..=") { integer(cursor)? } else { first };
    let step = if cursor.eat_keyword("step") { integer(cursor)? } else { 1 };
    if last < first || step < 1 {
        return Err(cursor
            .place_since(&start)
            .hinted("this range is empty", "write it as `0..=15` or `24..=256 step 8`"));
    }
    Ok([first, last, step])
}
