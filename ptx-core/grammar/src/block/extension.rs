//! A block that starts with `extend FAMILY;`. It is read as that family's block followed by its own text.

use super::family::Family;
use super::kin::{self, Families};
use super::notation::Word;
use super::problem::{Place, Problem, Problems};
use super::read::cursor::Cursor;
use super::read::modifiers::starts_definition;
use super::read::tokens::tokens;
use super::{Reading, read_whole};
use crate::rule::{Effect, Function};

/// `extend ld;`
pub(super) struct Header {
    family: Word,
    at: Place,
}

pub(super) fn header(text: &str) -> Result<Option<Header>, Problem> {
    // Most blocks need not be lexed twice.
    if !text.contains("extend") {
        return Ok(None);
    }
    let tokens = tokens(text, &mut Problems::default());
    let start = Cursor::new(&tokens);
    let mut cursor = start;
    if !cursor.eat_keyword("extend") {
        return Ok(None);
    }
    let Ok(family) = cursor.word("") else { return Ok(None) };
    if !cursor.eat(";") {
        return Err(kin::unfinished_name(&cursor, "extend"));
    }
    if starts_definition(&cursor) {
        let hint = "to add values, write `where { also .type = { .b256 }; }`";
        return Err(cursor.hinted("this definition follows no form", hint));
    }
    Ok(Some(Header { family, at: cursor.place_since(&start) }))
}

pub(super) fn read(
    text: &str,
    header: &Header,
    families: Families<'_>,
) -> Result<Reading, Vec<Problem>> {
    let base = kin::find(&header.family, families).map_err(|error| vec![error])?;
    let rules = base.forms.iter().take(1).flat_map(|form| form.rules);
    let compiled = Vec::from_iter(rules.filter_map(|rule| match rule.effect {
        Effect::Check(function) | Effect::Run(function) => Some(function),
        _ => None,
    }));
    let (Place { start, end }, inherited) = (header.at, base.text.len());
    let both = [base.text, "\n", &text[..start], &" ".repeat(end - start), &text[end..]].concat();
    // A problem in the inherited text is reported at `extend FAMILY;`.
    let own_place = |at: Place| match at.start.checked_sub(inherited + 1) {
        Some(start) => Place { start, end: start + at.end.saturating_sub(at.start) },
        None => header.at,
    };
    let relocated = |mut problems: Vec<Problem>| {
        for problem in &mut problems {
            if problem.at.start <= inherited {
                problem.message = format!("in `{}`: {}", header.family.text, problem.message);
            }
            problem.at = own_place(problem.at);
        }
        problems
    };
    let amend = |family: &mut Family| take_over_functions(family, inherited, &compiled);
    let mut reading =
        read_whole(&both, &header.family.text, families, &amend).map_err(relocated)?;
    (reading.family.text, reading.tables.text) = ("", "");
    reading.warnings = relocated(reading.warnings);
    reading.family.functions.drain(..compiled.len());
    reading.family.functions.iter_mut().for_each(|(_, at)| *at = own_place(*at));
    Ok(reading)
}

/// Gives the inherited `check` entries their compiled functions, and drops the inherited `run` entries.
///
/// The family's `run` function would ignore a new modifier, and so compute a wrong result.
fn take_over_functions(family: &mut Family, inherited: usize, compiled: &[Function]) {
    let mut compiled = compiled.iter();
    family.entries.retain_mut(|entry| match &mut entry.rule.effect {
        Effect::Check(function) => {
            *function = compiled.next().copied().unwrap_or(*function);
            true
        }
        Effect::Run(_) => {
            compiled.next();
            entry.at.start >= inherited
        }
        _ => true,
    });
}
