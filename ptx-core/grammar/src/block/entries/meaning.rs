//! Reading the entries that say what an instruction does.

use super::amount::{Written, amount};
use super::reader::Reader;
use crate::block::family::Purpose;
use crate::block::problem::Result;
use crate::block::read::cursor::Cursor;
use crate::block::read::modifiers::dotted;
use crate::block::tables::{leak, leak_text};
use crate::collect::{CollectVec, PushEach};
use crate::rule::{Amount, Effect, Implied, Meaning, Operator, Space, Subject, Words};
use crate::vocabulary::arithmetic::Rounding;
use crate::vocabulary::behavior::{Convergence, Direction, Flow, Role};
use crate::vocabulary::class::Class;
use crate::vocabulary::memory::{MemoryOrdering, MemoryScope, MemorySpace};
use crate::vocabulary::primitive::Primitive;

/// `vec[0] * bits(type[0]) / 8`, which an access without `bytes` has.
const SIZE_OF_TYPE: &Amount = {
    const LENGTH: &Amount = &Amount::Digits(Subject::Nth(Class::Vector, 0), 0);
    const BITS: &Amount = &Amount::Bits(Subject::Nth(Class::Type, 0));
    &Amount::Binary(
        &Amount::Binary(LENGTH, Operator::Multiply, BITS),
        Operator::Divide,
        &Amount::Number(8),
    )
};

/// Pairs each of `values` with its word.
fn by_word<T: Copy>(values: &[T], word: fn(T) -> &'static str) -> Vec<(&'static str, T)> {
    values.iter().map(|&value| (word(value), value)).collect_vec()
}

pub(super) fn role(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>, role: Role) -> Result<()> {
    let operands = reader.operands(cursor)?;
    reader.add(Effect::Role(operands, role))
}

/// Reads `OPERANDS [in SPACE] [bytes AMOUNT]`, which is a rule for each operand.
pub(super) fn access(
    reader: &mut Reader<'_>,
    cursor: &mut Cursor<'_>,
    direction: Direction,
) -> Result<()> {
    let operands = reader.operands(cursor)?;
    let own_space = Space::Of(Subject::Nth(Class::Space, 0));
    let space = if cursor.eat_keyword("in") { space(reader, cursor)? } else { own_space };
    let bytes =
        if cursor.eat_keyword("bytes") { leak(amount(reader, cursor)?) } else { SIZE_OF_TYPE };
    for (operand, word) in operands.iter().zip(reader.entry.operands.clone()) {
        reader.entry.operands = vec![word];
        reader.add(Effect::Access { operand, direction, space, bytes })?;
    }
    Ok(())
}

fn space(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<Space> {
    use MemorySpace::{Fabric, Generic, Surface, Tensor, TensorMap, Texture};
    let written = Written::read_any(cursor, "a state space")?;
    let Some(word) = written.literal(reader) else {
        return written.subject(reader, Purpose::Space).map(Space::Of);
    };
    let mut spaces =
        by_word(&[Generic, Tensor, TensorMap, Texture, Surface, Fabric], MemorySpace::name);
    let modifiers = [".global", ".const", ".local", ".param", ".shared", ".shared::cluster"];
    spaces.push_each(
        modifiers
            .map(|word| Some(word).zip(MemorySpace::from_spelling(word)))
            .into_iter()
            .flatten(),
    );
    word.among(&spaces, "a state space").map(Space::Fixed)
}

pub(super) fn flow(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<()> {
    let flows = [Flow::Branch, Flow::Call, Flow::Return, Flow::Exit, Flow::Trap];
    reader
        .add(Effect::Flow(cursor.keyword(&by_word(&flows, Flow::name), "a kind of control flow")?))
}

/// Reads an entry that only names operands.
pub(super) fn of_operands(
    reader: &mut Reader<'_>,
    cursor: &mut Cursor<'_>,
    meaning: fn(Words) -> Meaning,
) -> Result<()> {
    let operands = reader.operands(cursor)?;
    reader.means(meaning(operands))
}

pub(super) fn queue(cursor: &mut Cursor<'_>) -> Result<&'static str> {
    Ok(leak_text(&cursor.word("the name of a queue")?.text))
}

/// Reads `wait`, `wait for QUEUE` or `wait for QUEUE leaving AMOUNT`.
pub(super) fn wait(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<()> {
    let meaning = match cursor.eat_keyword("for").then(|| queue(cursor)).transpose()? {
        Some(queue) if cursor.eat_keyword("leaving") => {
            Meaning::WaitGroups(leak(amount(reader, cursor)?), queue)
        }
        queue => Meaning::Wait(queue),
    };
    reader.means(meaning)
}

/// Reads `fence` or `fence for QUEUE`.
pub(super) fn fence(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<()> {
    reader.means(Meaning::Fence)?;
    if cursor.eat_keyword("for") {
        reader.means(Meaning::RegisterFence(queue(cursor)?))?;
    }
    Ok(())
}

/// Reads `hold OPERANDS until QUEUE [or use] [after fence]`.
pub(super) fn hold(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<()> {
    let operands = reader.operands(cursor)?;
    cursor.expect_keyword("until")?;
    let queue = queue(cursor)?;
    reader.means(Meaning::Hold(operands, queue))?;
    if cursor.eat_keyword("or") {
        cursor.expect_keyword("use")?;
        reader.means(Meaning::Interlocked)?;
    }
    if cursor.eat_keyword("after") {
        cursor.expect_keyword("fence")?;
        reader.means(Meaning::RegisterFence(queue))?;
    }
    Ok(())
}

pub(super) fn carry(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<()> {
    let roles = by_word(&[Role::Read, Role::Write], Role::name);
    reader.means(Meaning::Carry(cursor.keyword(&roles, "a use of the carry flag")?))
}

/// Reads `together GROUP [of OPERAND]`.
pub(super) fn together(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<()> {
    let mut groups = by_word(Convergence::ALL, Convergence::name);
    groups.retain(|(_, group)| !matches!(group, Convergence::Independent | Convergence::Unknown));
    reader.means(Meaning::Together(cursor.keyword(&groups, "a group of threads")?))?;
    if cursor.eat_keyword("of") {
        let [count] = reader.operands(cursor)? else {
            return Err(cursor.previous.error("only one operand can count the threads"));
        };
        reader.means(Meaning::Counted(count))?;
    }
    Ok(())
}

/// Reads `computes PRIMITIVE(OPERANDS)`.
pub(super) fn computes(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<()> {
    let primitive = cursor.keyword(&by_word(Primitive::ALL, Primitive::name), "an operation")?;
    let list = cursor.eat_group('(').ok_or_else(|| cursor.expected("operands in parentheses"))?;
    let inputs = list.whole(|list| reader.operands(list))?;
    if inputs.len() != primitive.inputs() {
        let wanted = ["a", "a, b", "a, b, c"][primitive.inputs() - 1];
        return Err(cursor.previous.error(format!("expected `{}({wanted})`", primitive.name())));
    }
    // The entry describes the result. The lints must not take it for one about the inputs.
    reader.entry.operands.clear();
    reader.means(Meaning::Computes(primitive, inputs))
}

/// Reads `align OPERANDS to AMOUNT`.
pub(super) fn align(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<()> {
    let operands = reader.operands(cursor)?;
    cursor.expect_keyword("to")?;
    let bytes = leak(amount(reader, cursor)?);
    reader.means(Meaning::Align(operands, bytes))
}

/// Reads `implies MODIFIERS`, or `implies ORDERING, SCOPE for OPERANDS` with an optional scope.
pub(super) fn implies(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>) -> Result<()> {
    let words = cursor.separated(",", dotted)?;
    let orderings = by_word(MemoryOrdering::ALL, MemoryOrdering::as_str);
    let scopes = by_word(MemoryScope::ALL, MemoryScope::as_str);
    if cursor.eat_keyword("for") {
        if let Some(third) = words.get(2) {
            return Err(third.at.error("an access has only an ordering and a scope"));
        }
        let ordering = words[0].among(&orderings, "a memory ordering")?;
        let scope = words.get(1).map(|word| word.among(&scopes, "a scope")).transpose()?;
        let operands = reader.operands(cursor)?;
        return reader.means(Meaning::Order(operands, ordering, scope));
    }
    let mut all = vec![
        (".ftz", Implied::Flush),
        (".sat", Implied::Saturate),
        (".approx", Implied::Approximate),
        (".async", Implied::Asynchronous),
        (".aligned", Implied::Aligned),
    ];
    all.push_each(
        Rounding::ALL.iter().map(|&rounding| (rounding.as_str(), Implied::Rounding(rounding))),
    );
    all.push_each(orderings.iter().map(|&(word, ordering)| (word, Implied::Ordering(ordering))));
    all.push_each(scopes.iter().map(|&(word, scope)| (word, Implied::Scope(scope))));
    words.iter().try_for_each(|word| {
        reader.means(Meaning::Implies(word.among(&all, "a modifier that can be implied")?))
    })
}
