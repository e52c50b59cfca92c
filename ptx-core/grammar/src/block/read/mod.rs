//! Reading the forms and definitions of a block into the model in `notation`.
//!
//! Forms and definitions are read by their tokens alone, since editors and `macro_rules!` may not keep
//! lines. Before that, `captions` and `sets` mend what the manual prints, and may look at line ends.

pub(super) mod captions;
pub(super) mod cursor;
pub(super) mod modifiers;
pub(super) mod operands;
pub(super) mod sets;
pub(super) mod tokens;

use std::rc::Rc;

use super::family::{MAX_DEFINITIONS, MAX_FORMS};
use super::notation::{Block, Group, Line};
use super::problem::{Place, Problems, Result};
use cursor::Cursor;
use modifiers::starts_definition;
use tokens::Token;

/// Returns the forms and definitions, and the inside of each `where` block.
pub(super) fn block<'a>(tokens: &'a [Token], problems: &mut Problems) -> (Block, Vec<Cursor<'a>>) {
    let mut cursor = Cursor::new(tokens);
    let (mut block, mut where_blocks) = (Block::default(), Vec::new());
    while !cursor.is_empty() {
        let start = cursor;
        if cursor.eat_keyword("where") {
            let body = cursor.eat_group('{').ok_or_else(|| cursor.expected("`{` after `where`"));
            where_blocks.extend(problems.keep(body));
            block.docs += &tokens::docs(cursor.since(&start));
            continue;
        }
        let outcome = statement(&mut cursor, &mut block, !problems.errors.is_empty());
        if problems.keep(outcome).is_none() {
            cursor = resume_after(start);
        }
        block.text += &tokens::spell(cursor.since(&start));
        if problems.keep(within_limits(&block, start.place())).is_none() {
            return (Block::default(), Vec::new());
        }
    }
    if block.groups.is_empty() && problems.errors.is_empty() {
        problems.errors.push(Place::default().hinted(
            "there is no form here",
            "paste a Syntax block, such as `popc.type d, a; .type = { .b32, .b64 };`",
        ));
    }
    (block, where_blocks)
}

fn within_limits(block: &Block, at: Place) -> Result<()> {
    let (mut forms, mut definitions) = (0, 0);
    for group in &block.groups {
        forms += group.forms.len();
        definitions += group.definitions.len();
    }
    if forms > MAX_FORMS {
        return Err(at.over_limit(MAX_FORMS, "forms"));
    } else if definitions > MAX_DEFINITIONS {
        return Err(at.over_limit(MAX_DEFINITIONS, "definitions"));
    }
    Ok(())
}

fn statement(cursor: &mut Cursor<'_>, block: &mut Block, follows_error: bool) -> Result<()> {
    let start = *cursor;
    // The manual draws a rule of dashes between the parts of a long block.
    let is_rule = cursor.sees("---");
    if is_rule || cursor.eat(";") {
        while is_rule && cursor.eat("-") {}
        block.docs += &tokens::docs(cursor.since(&start));
        return Ok(());
    }
    if starts_definition(cursor) {
        let definitions = modifiers::definitions(cursor)?;
        match block.groups.last_mut() {
            Some(group) => group.definitions.extend(definitions),
            None if follows_error => {}
            None => {
                let name = &definitions[0].name;
                return Err(name.at.hinted(
                    format!("`{}` is defined before any form", name.text),
                    "definitions follow the forms that use them",
                ));
            }
        }
        return Ok(());
    }
    let has_guard = skip_guard(cursor)?;
    let mut form = line(cursor)?;
    form.docs = tokens::docs(cursor.since(&start));
    // The manual shows a branch both with and without its guard, which belongs to the statement.
    if has_guard && line(&mut { *cursor }).is_ok_and(|next| next.text == form.text) {
        form.docs += &line(cursor)?.docs;
    }
    if cursor.peek_word() == Some("as") && cursor.after(1).peek_word().is_some() {
        cursor.bump();
        form.name = Some(cursor.type_name()?);
    }
    let form = Rc::new(form);
    match block.groups.last_mut() {
        Some(group) if group.definitions.is_empty() => group.forms.push(form),
        _ => block.groups.push(Group { forms: vec![form], definitions: Vec::new() }),
    }
    Ok(())
}

fn skip_guard(cursor: &mut Cursor<'_>) -> Result<bool> {
    if !cursor.eat("@") {
        return Ok(false);
    }
    if !cursor.eat("!") {
        cursor.eat_group('{');
    }
    cursor.word("the guard's predicate").map(|_| true)
}

fn line(cursor: &mut Cursor<'_>) -> Result<Line> {
    let start = *cursor;
    if cursor.sees(".") || modifiers::sees_group(cursor) {
        let hint =
            "start a form with its opcode, a definition with `.name =`, and a caption with `//`";
        return Err(cursor
            .place()
            .through(cursor.after(usize::from(cursor.sees("."))).place())
            .hinted("this form has no opcode", hint));
    }
    if !cursor
        .peek_word()
        .is_some_and(|word| word.starts_with(|first: char| first.is_ascii_alphabetic()))
    {
        return Err(cursor.expected("a form or a definition"));
    }
    let opcode = cursor.word("an opcode")?;
    let modifiers = modifiers::pieces(cursor, true)?;
    if cursor.sees("..") {
        return Err(cursor.after(1).hinted("there is no word before this dot", "remove the dot"));
    }
    let mut text = tokens::spell(cursor.since(&start));
    let operands_start = *cursor;
    let operands = operands::operands(cursor)?;
    if !operands.is_empty() {
        text = format!("{text} {}", tokens::spell(cursor.since(&operands_start)));
    }
    let at = opcode.at.through(cursor.previous);
    let has_semicolon = cursor.eat(";");
    if !has_semicolon {
        if modifiers.is_empty() && (cursor.peek_word().is_some() || operands.len() == 1) {
            return Err(at.hinted(
                "this reads as prose, not as a form",
                "put `//` before a caption, or end a form with `;`",
            ));
        }
        if !starts_statement(cursor) {
            return Err(cursor.expected("`,` or `;`"));
        }
    }
    let docs = tokens::docs(cursor.since(&start));
    let starts_line = start.rest[0].starts_line;
    Ok(Line {
        text: text + ";",
        at,
        docs,
        has_semicolon,
        starts_line,
        name: None,
        opcode,
        modifiers,
        operands,
    })
}

/// Whether what is next can follow a form that lacks its `;`.
fn starts_statement(cursor: &Cursor<'_>) -> bool {
    let second = cursor.after(1);
    let is_form =
        cursor.peek_word().is_some() && (second.sees(".") || modifiers::sees_group(&second));

    cursor.is_empty()
        || is_form
        || cursor.peek_where().is_some()
        || cursor.sees("@")
        || cursor.sees("---")
        || starts_definition(cursor)
}

/// Skips the statement at `start`, which could not be read.
fn resume_after(mut cursor: Cursor<'_>) -> Cursor<'_> {
    let is_definition = starts_definition(&cursor);
    loop {
        let ends_here = cursor.sees(";") || (is_definition && cursor.peek_group('{').is_some());
        cursor.bump();
        let starts_next = cursor.peek_where().is_some()
            || (!is_definition && cursor.sees(".") && starts_definition(&cursor));
        if ends_here || starts_next || cursor.is_empty() {
            return cursor;
        }
    }
}
