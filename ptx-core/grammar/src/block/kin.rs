//! Finding the other families that a block names, in `extend ld;` and in `like ld;`.

use super::notation::Word;
use super::problem::{Place, Problem, Problems, Result, suggestion};
use super::read::cursor::Cursor;
use super::read::tokens::tokens;
use super::tables::leak;
use crate::packed::Packed;
use crate::page::FamilyPage;

/// The families that a block can name. Each goes by the name of its module.
pub type Families<'a> = &'a [&'a FamilyPage];

impl FamilyPage {
    /// Returns a family of which only the text is known, as in the macro.
    pub fn of_text(module: &'static str, text: &'static str) -> Self {
        let (forms, pages) = (leak(Packed::unpacked(&[])), Packed::unpacked(&[]));
        Self { name: "", module, summary: "", text, forms, pages }
    }
}

/// Returns the names of the families that reading `text` needs, each with its place.
pub fn named_families(text: &str) -> Vec<(String, Place)> {
    // Most blocks need not be lexed twice.
    if !text.contains("extend") && !text.contains("like") {
        return Vec::new();
    }
    let tokens = tokens(text, &mut Problems::default());
    let start = Cursor::new(&tokens);
    let mut names = Vec::from_iter(name_after(start, "extend"));
    for body in (0..tokens.len()).filter_map(|index| start.after(index).peek_where()) {
        names.extend((0..body.rest.len()).filter_map(|at| name_after(body.after(at), "like")));
    }
    names
}

fn name_after(mut cursor: Cursor<'_>, keyword: &str) -> Option<(String, Place)> {
    let Word { text, at } = cursor.eat_keyword(keyword).then(|| cursor.word(""))?.ok()?;
    cursor.sees(";").then_some((text, at))
}

/// Returns the error for a family's name that goes on, as `cp.async` does.
pub(super) fn unfinished_name(cursor: &Cursor<'_>, keyword: &str) -> Problem {
    let hint = format!("name the family's module, as in `{keyword} cp_async;`");
    cursor.hinted("expected `;` after the name of a family", hint)
}

fn module_name(page: &FamilyPage) -> &'static str {
    page.module.rsplit("::").next().unwrap_or_default()
}

/// Returns the family called `name`. An extension keeps no text, and so cannot be named.
pub(super) fn find<'a>(name: &Word, families: Families<'a>) -> Result<&'a FamilyPage> {
    let mut known = families.to_vec();
    known.retain(|page| !page.text.is_empty());
    if let Some(page) = known.iter().find(|page| module_name(page) == name.text) {
        return Ok(page);
    }
    let has_opcode = |page: &&&FamilyPage| page.forms.iter().any(|form| form.accepts(&name.text));
    let with_opcode = Vec::from_iter(known.iter().filter(has_opcode).map(|page| module_name(page)));
    let hint = if known.is_empty() {
        "the built-in families need `ptx_instructions::ptx_instruction!`".to_owned()
    } else if with_opcode.is_empty() {
        suggestion(&name.text, known.into_iter().map(module_name).collect())
    } else {
        format!("the families with that opcode are `{}`", with_opcode.join("`, `"))
    };
    Err(name.at.hinted(format!("there is no family `{}`", name.text), hint))
}
