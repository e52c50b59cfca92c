//! Reading conditions, and the versions and targets in them.

use super::amount::{Written, amount};
use super::reader::{Reader, any_word, joined};
use crate::block::family::Purpose;
use crate::block::notation::Word;
use crate::block::problem::{Lint, Place, Result, add_new};
use crate::block::read::cursor::Cursor;
use crate::block::read::modifiers::dotted;
use crate::block::read::tokens::spell;
use crate::block::tables::{leak, leak_text};
use crate::collect::{CollectVec, PushEach};
use crate::rule::{Condition, DeclaredAs, OperandTest, Relation, Subject};
use crate::vocabulary::class::type_kind;
use crate::vocabulary::target::{Architecture, Version};
use crate::vocabulary::types::{ScalarType, StateSpace, TypeKind};

/// Numbers past these are taken for slips, such as `sm_900` and `ptx 80.0`, not for the future.
const FUTURE_TARGETS: std::ops::Range<u32> = 100..200;
const FUTURE_MAJORS: std::ops::Range<u32> = Version::LATEST.major..20;

/// The lints evaluate an entry's conditions thousands of times.
const MAX_TESTS: usize = 128;

const RELATIONS: [(&str, Relation); 6] = [
    ("!=", Relation::NotEqual),
    ("<=", Relation::AtMost),
    (">=", Relation::AtLeast),
    ("<", Relation::Less),
    (">", Relation::Greater),
    ("=", Relation::Equal),
];

/// Reads a condition, and gives its place too.
pub(super) fn placed(
    reader: &mut Reader<'_>,
    cursor: &mut Cursor<'_>,
) -> Result<(Condition, Place)> {
    let start = *cursor;
    let alternatives = cursor.separated("|", |cursor| {
        let start = *cursor;
        let parts = cursor.separated("&", |cursor| negatable(reader, cursor))?;
        Ok((joined(parts, Condition::All), cursor.place_since(&start)))
    })?;
    if alternatives.len() > 1 {
        let conjunctions = alternatives.iter().filter(|part| matches!(part.0, Condition::All(_)));
        reader.entry.alternatives.push_each(conjunctions.copied());
    }
    let parts = alternatives.into_iter().map(|part| part.0).collect_vec();
    Ok((joined(parts, Condition::Any), cursor.place_since(&start)))
}

/// Refuses Rust's `&&`, `||` and `==`.
fn refuse_doubled(cursor: &Cursor<'_>) -> Result<()> {
    let Some(signs) = ["&&", "||", "=="].into_iter().find(|signs| cursor.sees(signs)) else {
        return Ok(());
    };
    let at = cursor.after(2).place_since(cursor);
    Err(at.hinted(format!("a condition has no `{signs}`"), format!("write `{}`", &signs[1..])))
}

fn negatable(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<Condition> {
    let is_negated = cursor.eat("!");
    let atom = atom(reader, cursor)?;
    refuse_doubled(cursor).map(|()| negated_if(is_negated, atom))
}

fn negated_if(is_negated: bool, condition: Condition) -> Condition {
    if is_negated { Condition::Not(leak(condition)) } else { condition }
}

/// Whether what is next goes on with an amount or compares it.
fn continues_amount(cursor: &Cursor<'_>) -> bool {
    ["+", "-", "*", "/", "<", ">", "=", "!=", "."].iter().any(|sign| cursor.sees(sign))
        || cursor.peek_group('(').is_some()
}

fn atom(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<Condition> {
    if let Some(inner) = cursor.eat_group('(') {
        return Ok(inner.whole(|inner| placed(reader, inner))?.0);
    }
    reader.tests += 1;
    if reader.tests > MAX_TESTS {
        return Err(cursor.place().error(format!("an entry has at most {MAX_TESTS} conditions")));
    }
    if cursor.eat_keyword("ptx") {
        return version(reader, cursor).map(Condition::Version);
    }
    if cursor.peek_word().is_some_and(|word| word.starts_with("sm_")) {
        return target(reader, cursor).map(Condition::Target);
    }
    let start = *cursor;
    let simple = match Written::read(cursor)? {
        Some(left) => of_modifier(reader, cursor, &left)?,
        None => {
            let name = cursor.name("a condition")?;
            (!continues_amount(cursor)).then(|| of_name(reader, cursor, &name)).transpose()?
        }
    };
    if let Some(condition) = simple {
        return Ok(condition);
    }
    *cursor = start;
    let left = amount(reader, cursor)?;
    refuse_doubled(cursor)?;
    let relation = RELATIONS.into_iter().find(|(sign, _)| cursor.eat(sign));
    let (_, relation) =
        relation.ok_or_else(|| cursor.expected("a comparison such as `=` or `>`"))?;
    Ok(Condition::Compare(leak(left), relation, leak(amount(reader, cursor)?)))
}

/// Reads the rest of a condition that starts with a modifier, unless it compares amounts.
fn of_modifier(
    reader: &mut Reader<'_>,
    cursor: &mut Cursor<'_>,
    left: &Written,
) -> Result<Option<Condition>> {
    refuse_doubled(cursor)?;
    if cursor.eat_keyword("in") {
        let set = cursor.eat_group('{').ok_or_else(|| cursor.expected("modifiers in braces"))?;
        return among(reader, left, &set.whole(|set| set.separated(",", dotted))?).map(Some);
    }
    if cursor.eat_keyword("is") {
        return of_type_kind(reader, cursor, left).map(Some);
    }
    if !continues_amount(cursor) {
        return Ok(Some(match left.literal(reader) {
            Some(word) => Condition::Has(reader.known(word)?),
            None => Condition::Present(left.subject(reader, Purpose::Any)?),
        }));
    }
    let is_negated = cursor.eat("!=");
    let right = if is_negated || cursor.eat("=") { Written::read(cursor)? } else { None };
    let Some(right) = right.filter(|_| !continues_amount(cursor)) else { return Ok(None) };
    let equal = match right.literal(reader) {
        Some(value) => among(reader, left, std::slice::from_ref(value))?,
        None => Condition::Same(
            left.subject(reader, Purpose::Any)?,
            right.subject(reader, Purpose::Any)?,
        ),
    };
    Ok(Some(negated_if(is_negated, equal)))
}

/// Reads the rest of `.dtype is float`, which stands for the list of its values of that kind.
fn of_type_kind(
    reader: &mut Reader<'_>,
    cursor: &mut Cursor<'_>,
    left: &Written,
) -> Result<Condition> {
    use TypeKind::{Bits, Float, Signed, Unsigned};
    let kinds: [(&str, &[TypeKind]); 5] = [
        ("bits", &[Bits]),
        ("float", &[Float]),
        ("integer", &[Signed, Unsigned]),
        ("signed", &[Signed]),
        ("unsigned", &[Unsigned]),
    ];
    let subject = left.subject(reader, Purpose::Type)?;
    let (kinds, mut values) = (cursor.keyword(&kinds, "a kind of type")?, Vec::new());
    for slot in reader.family.modifiers() {
        if !matches!(subject, Subject::Variable(variable) if slot.label != variable) {
            let is_wanted = |word: &&str| type_kind(word).is_some_and(|it| kinds.contains(&it));
            add_new(&mut values, slot.words().filter(is_wanted));
        }
    }
    Ok(Condition::In(subject, values.into_iter().map(leak_text).collect_vec().leak()))
}

fn among(reader: &mut Reader<'_>, left: &Written, values: &[Word]) -> Result<Condition> {
    let subject = left.subject(reader, Purpose::Any)?;
    let check = |value: &Word| {
        let Subject::Variable(variable) = subject else { return reader.known(value) };
        let slots = || reader.family.modifiers().filter(|slot| slot.label == variable);
        let is_known = slots().any(|slot| slot.spellings.contains(&value.text));
        let known = || slots().flat_map(|slot| &slot.spellings).map(String::as_str).collect_vec();
        reader.checked(value, is_known, &format!("a value of `{variable}`"), &known)
    };
    Ok(Condition::In(subject, values.iter().map(check).collect::<Result<Vec<_>>>()?.leak()))
}

/// Reads the rest of a condition that starts with a word without a dot.
fn of_name(reader: &Reader<'_>, cursor: &mut Cursor<'_>, name: &Word) -> Result<Condition> {
    if cursor.eat_keyword("is") {
        let operand = reader.operand(name)?;
        let mut tests = OperandTest::WORDS.iter().map(|row| (row.0, row.1)).collect_vec();
        let types = ScalarType::ALL.iter().map(|&type_| (type_.as_str(), DeclaredAs::Type(type_)));
        let spaces =
            StateSpace::ALL.iter().map(|&space| (space.as_str(), DeclaredAs::Space(space)));
        tests
            .push_each(types.chain(spaces).map(|(word, what)| (word, OperandTest::Declared(what))));
        let what = "a kind of operand";
        return Ok(Condition::Is(operand, any_word(cursor, what)?.among(&tests, what)?));
    }
    Ok(match name.text.as_str() {
        text if reader.operand_words().any(|word| word == text) => {
            Condition::Operand(reader.known(name)?)
        }
        text if reader.family.is_form(text) => Condition::Form(reader.known(name)?),
        "guarded" => Condition::Guarded,
        "in_kernel" => Condition::InKernel,
        "texmode_independent" => Condition::IndependentSamplers,
        _ => Condition::Has(reader.known(name)?),
    })
}

/// Reads the number after `ptx`.
pub(super) fn version(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<Version> {
    let start = *cursor;
    while cursor.word("").is_ok() && cursor.eat(".") {}
    let at =
        if cursor.since(&start).is_empty() { start.place() } else { cursor.place_since(&start) };
    let version = Version::from_spelling(&spell(cursor.since(&start))).ok_or_else(|| {
        at.hinted("this is not a PTX version", "write two numbers with a dot, as in `ptx 8.0`")
    })?;
    let may_come = FUTURE_MAJORS.contains(&version.major) && version.minor <= 9;
    if !version.is_released() && !may_come {
        let hint = match Version::known().rfind(|known| known.major == version.major) {
            Some(last) if last < Version::LATEST => {
                format!("PTX {last} was followed by {}.0", last.major + 1)
            }
            _ => "write a version such as `ptx 8.0`".to_owned(),
        };
        reader.entry.is_faulty = true;
        reader.problems.warn(Lint::NoSuchVersion, at, format!("there is no PTX {version}"), hint);
    }
    Ok(version)
}

pub(super) fn target(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<Architecture> {
    let Word { text, at } =
        cursor.word("a version such as `ptx 8.0`, or a target such as `sm_90`")?;
    let target = Architecture::from_name(&text).ok_or_else(|| {
        let hint = "write a target as `sm_90`, `sm_90a` or `sm_100f`, and a version as `ptx 8.0`";
        at.hinted(format!("`{text}` is not a target"), hint)
    })?;
    if !FUTURE_TARGETS.contains(&target.number) && target.first_version().is_none() {
        // Of the targets one edit away, that with the same number or the same letter is likeliest.
        let related = [target.number, target.number / 10, target.number.saturating_mul(10)];
        let remoteness = |known: &Architecture| {
            let distance = strsim::osa_distance(&text, &known.to_string());
            (distance, !related.contains(&known.number), known.number.abs_diff(target.number))
        };
        let hint = format!(
            "did you mean `{}`?",
            Architecture::known().min_by_key(remoteness).unwrap_or(target)
        );
        reader.entry.is_faulty = true;
        reader.problems.warn(Lint::NoSuchTarget, at, format!("there is no target `{text}`"), hint);
    }
    Ok(target)
}
