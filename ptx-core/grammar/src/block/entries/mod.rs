//! Applying the entries of a `where` block: first those that shape the forms, then the rules.

mod amend;
mod amount;
mod condition;
mod expectation;
mod like;
mod meaning;
mod outline;
mod pins;
mod reader;
mod rules;
mod select;

use super::family::{Entry, Family};
use super::name::name_forms;
use super::notation::Block;
use super::problem::{Level, Lint, Place, Problems, Result};
use super::read::cursor::Cursor;
use super::read::tokens::{docs, spell};
use super::validate::choices;
use super::validate::definitions::Definitions;
use crate::rule::{Effect, Meaning};
use crate::vocabulary::behavior::{Direction, Role};
use Stage::{Amendments, Merges, Names, Rules};
use reader::{Reader, Sibling};

/// When an entry is applied. Each stage may use the names that those before it give.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Names,
    Merges,
    Amendments,
    Rules,
}

/// Reads and applies what follows an entry's keyword, up to any `if`.
type Action = fn(&mut Reader<'_>, &mut Cursor<'_>) -> Result<()>;

const ENTRIES: &[(&str, Stage, Action)] = &[
    ("allow", Names, |reader, cursor| level(reader, cursor, Level::Allow)),
    ("deny", Names, |reader, cursor| level(reader, cursor, Level::Deny)),
    ("strict", Names, strict),
    ("family", Names, pins::family),
    ("name", Names, pins::name),
    ("merge", Merges, pins::merge),
    ("rename", Amendments, amend::rename),
    ("also", Amendments, |reader, cursor| amend::add(reader, cursor, false)),
    ("tolerate", Amendments, amend::tolerate),
    ("optional", Amendments, amend::optional),
    ("inline", Amendments, amend::inline),
    ("expand", Amendments, amend::expand),
    ("opcode", Rules, amend::opcode),
    ("like", Rules, like::entry),
    ("match", Rules, rules::matching),
    ("since", Rules, rules::since),
    ("forbid", Rules, rules::forbid),
    ("require", Rules, rules::require),
    ("uniform", Rules, rules::uniform),
    ("check", Rules, |reader, cursor| rules::call(reader, cursor, "Check", Effect::Check)),
    ("run", Rules, |reader, cursor| rules::call(reader, cursor, "Run", Effect::Run)),
    ("read", Rules, |reader, cursor| meaning::role(reader, cursor, Role::Read)),
    ("write", Rules, |reader, cursor| meaning::role(reader, cursor, Role::Write)),
    ("update", Rules, |reader, cursor| meaning::role(reader, cursor, Role::ReadWrite)),
    ("load", Rules, |reader, cursor| meaning::access(reader, cursor, Direction::Load)),
    ("store", Rules, |reader, cursor| meaning::access(reader, cursor, Direction::Store)),
    ("modify", Rules, |reader, cursor| meaning::access(reader, cursor, Direction::Modify)),
    ("untouched", Rules, |reader, cursor| meaning::access(reader, cursor, Direction::Untouched)),
    ("flow", Rules, meaning::flow),
    ("pure", Rules, |reader, _| reader.means(Meaning::Pure)),
    ("impure", Rules, |reader, _| reader.means(Meaning::Impure)),
    ("barrier", Rules, |reader, _| reader.means(Meaning::Barrier)),
    ("fence", Rules, meaning::fence),
    ("wait", Rules, meaning::wait),
    ("hold", Rules, meaning::hold),
    ("join", Rules, |reader, cursor| reader.means(Meaning::Join(meaning::queue(cursor)?))),
    ("commit", Rules, |reader, cursor| reader.means(Meaning::Commit(meaning::queue(cursor)?))),
    ("track", Rules, |reader, cursor| reader.means(Meaning::Track(meaning::queue(cursor)?))),
    ("computes", Rules, meaning::computes),
    ("async_proxy", Rules, |reader, _| reader.means(Meaning::AsyncProxy)),
    ("carry", Rules, meaning::carry),
    ("together", Rules, meaning::together),
    ("implies", Rules, meaning::implies),
    ("align", Rules, meaning::align),
    ("partial", Rules, |reader, cursor| meaning::of_operands(reader, cursor, Meaning::Partial)),
    ("tensor_map", Rules, |reader, cursor| {
        meaning::of_operands(reader, cursor, Meaning::TensorMap)
    }),
];

/// An entry whose words are not yet looked up.
struct Written<'a> {
    stage: Stage,
    action: Action,
    /// The entry without its `if`, and the part of that which `action` reads.
    whole: Cursor<'a>,
    body: Cursor<'a>,
    /// The entry's own condition, then those of the blocks around it.
    conditions: Vec<Cursor<'a>>,
    docs: String,
}

/// Returns `family` with the entries in `where_blocks` applied.
pub(super) fn apply(
    family: Family,
    block: &Block,
    where_blocks: Vec<Cursor<'_>>,
    definitions: &Definitions<'_>,
    sibling: Sibling<'_>,
    problems: &mut Problems,
) -> Family {
    let (mut is_whole, mut entries) = (problems.errors.is_empty(), Vec::new());
    for body in where_blocks {
        split(body, &[], &mut entries, problems);
    }
    let errors_so_far = problems.errors.len();
    let mut reader = Reader {
        family,
        definitions,
        sibling: Some(sibling),
        problems,
        entry: Entry::new(Place::default(), String::new()),
        tests: 0,
        merges: Vec::new(),
        renames: Vec::new(),
        strangers: Vec::new(),
        other_docs: block.docs.clone(),
        unread_text: String::new(),
    };
    let apply = |reader: &mut Reader<'_>, stage| {
        for entry in entries.iter().filter(|entry| entry.stage == stage) {
            let outcome = apply_entry(reader, entry);
            reader.problems.keep(outcome);
        }
    };
    pins::written_names(&mut reader);
    for stage in [Names, Merges] {
        if is_whole {
            apply(&mut reader, stage);
            is_whole = reader.problems.errors.len() == errors_so_far;
        }
    }
    if is_whole {
        pins::drop_merged(&mut reader);
        name_forms(&mut reader.family);
        apply(&mut reader, Amendments);
        amend::inline_patterns(&mut reader, &block.patterns);
        pins::check_merges(&mut reader);
        reader.problems.keep(choices::gather(&mut reader.family));
        choices::attach_comments(&mut reader.family, block, &reader.renames, definitions);
    } else {
        let shaping = entries.iter().filter(|entry| entry.stage != Rules);
        reader.unread_text = shaping.map(|entry| spell(entry.body.rest)).collect();
        reader.unread_text += &block.text;
    }
    apply(&mut reader, Rules);
    like::check_strangers(&mut reader);
    reader.finish()
}

/// Cuts the inside of a `where` block or an `if` block into entries.
fn split<'a>(
    mut cursor: Cursor<'a>,
    outer: &[Cursor<'a>],
    entries: &mut Vec<Written<'a>>,
    problems: &mut Problems,
) {
    let up_to = |cursor: &mut Cursor<'a>, is_end: &dyn Fn(Cursor<'a>) -> bool| {
        cursor.take((0..cursor.rest.len()).take_while(|&at| !is_end(cursor.after(at))).count())
    };
    while !cursor.is_empty() {
        let start = cursor;
        if cursor.eat_keyword("if") {
            // Any other braces in the condition follow `in`.
            let mut condition = cursor;
            while !(cursor.is_empty() || cursor.sees(";") || cursor.peek_group('{').is_some()) {
                cursor.eat_keyword("in");
                cursor.bump();
            }
            condition = condition.take(cursor.since(&condition).len());
            let body = cursor.eat_group('{').ok_or_else(|| cursor.expected("entries in braces"));
            let first = entries.len();
            match problems.keep(body) {
                Some(body) => split(body, &[&[condition], outer].concat(), entries, problems),
                None => cursor.bump(),
            }
            if let Some(entry) = entries.get_mut(first) {
                entry.docs.insert_str(0, &docs(cursor.since(&start)));
            }
            continue;
        }
        let mut rest = up_to(&mut cursor, &|next| next.sees(";"));
        cursor.bump();
        let whole = up_to(&mut rest, &|next| next.peek_word() == Some("if"));
        let conditions = Vec::from_iter(
            rest.eat_keyword("if").then_some(rest).into_iter().chain(outer.iter().copied()),
        );
        let mut body = if whole.is_empty() { start } else { whole };
        if let Some((stage, action)) = problems.keep(action(&mut body)) {
            let docs = docs(cursor.since(&start));
            entries.push(Written { stage, action, whole, body, conditions, docs });
        }
    }
}

/// Tells what kind of entry is next, and reads its keyword if it has one.
fn action(cursor: &mut Cursor<'_>) -> Result<(Stage, Action)> {
    let mut ahead = *cursor;
    if ahead.separated(",", |ahead| ahead.name("")).is_ok() && ahead.sees(":") && !ahead.sees("::")
    {
        return Ok((Rules, expectation::entry));
    }
    let what = "an entry of a `where` block";
    let word = cursor.word(what)?;
    let row = ENTRIES.iter().find(|row| row.0 == word.text).map(|row| (row.1, row.2));
    row.ok_or_else(|| word.is_not(what, ENTRIES.iter().map(|row| row.0).collect()))
}

fn apply_entry(reader: &mut Reader<'_>, written: &Written<'_>) -> Result<()> {
    reader.entry = Entry::new(written.whole.place(), written.docs.clone());
    reader.tests = 0;
    for mut cursor in written.conditions.iter().copied() {
        let condition = condition::placed(reader, &mut cursor)?;
        reader.add_condition(reader.entry.conditions.len(), condition);
        if !cursor.is_empty() {
            return Err(cursor.expected("`;`"));
        }
    }
    let mut body = written.body;
    (written.action)(reader, &mut body)?;
    // A doc comment on an entry that keeps none goes to the family.
    reader.other_docs += &reader.entry.docs;
    if body.is_empty() { Ok(()) } else { Err(body.expected("`if` or `;`")) }
}

fn refuse_condition(reader: &Reader<'_>) -> Result<()> {
    if reader.entry.conditions.is_empty() {
        return Ok(());
    }
    Err(reader.entry.at.hinted("this entry holds for the whole block", "remove its condition"))
}

fn strict(reader: &mut Reader<'_>, _: &mut Cursor<'_>) -> Result<()> {
    reader.family.is_strict = true;
    refuse_condition(reader)
}

fn level(reader: &mut Reader<'_>, cursor: &mut Cursor<'_>, level: Level) -> Result<()> {
    let mut kinds = vec![("warnings", None)];
    kinds.extend(Lint::ALL.iter().map(|&lint| (lint.name(), Some(lint))));
    let named = cursor.separated(",", |cursor| cursor.keyword(&kinds, "a kind of warning"))?;
    reader.problems.levels.extend(named.into_iter().map(|kind| (level, kind)));
    refuse_condition(reader)
}
