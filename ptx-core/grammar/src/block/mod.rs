//! Reading a Syntax block of the manual, with its `where` entries, into tables.
//!
//! `read` turns the text into the model in `notation`, and `validate` looks its words up, which gives
//! the one in `family`. `entries` then applies the `where` block, `name` fills in Rust names, and
//! `tables` makes what `ptx-core` reads. `lint` looks for slips, and `docs` describes each form. Those
//! two ask `instances` which instructions a form stands for. `kin` finds the families that a block
//! names, for `extension` and for the entry `like`.
//!
//! The tables are `'static`, so each call leaks them.

mod docs;
mod entries;
mod extension;
pub mod family;
mod instances;
mod kin;
mod lint;
mod name;
mod notation;
pub mod problem;
mod read;
mod tables;
mod validate;

use crate::page::FamilyPage;
use family::Family;
pub use kin::{Families, named_families};
use notation::{Block, Word};
use problem::{Place, Problem, Problems};
use validate::definitions::Definitions;

/// What a block declares.
pub struct Reading {
    /// The Rust names and the comments.
    pub family: Family,
    /// The forms, their rules and their descriptions.
    pub tables: FamilyPage,
    /// The rustdoc of each form.
    pub rustdocs: Vec<String>,
    pub warnings: Vec<Problem>,
}

/// Reads what goes between the braces of one `ptx_instruction!`, or returns its errors.
pub fn read(text: &str) -> Result<Reading, Vec<Problem>> {
    read_among(text, "", &[])
}

/// Reads a block that may name other `families`. Unless `module` is empty, its enum is named after that.
///
/// The tables of an extension keep the `check` functions of its family, if that has compiled forms.
/// The reading lists only the other functions.
pub fn read_among(
    text: &str,
    module: &str,
    families: Families<'_>,
) -> Result<Reading, Vec<Problem>> {
    match extension::header(text).map_err(|error| vec![error])? {
        Some(header) => extension::read(text, &header, families),
        None => read_whole(text, module, families, &|_| {}),
    }
}

/// Reads the forms and applies the entries, and hands the outcome to `finish` if there is no error.
fn with_family<T>(
    text: &str,
    families: Families<'_>,
    finish: impl FnOnce(Family, &Block, &Definitions<'_>, Problems) -> Result<T, Vec<Problem>>,
) -> Result<T, Vec<Problem>> {
    let mut problems = Problems::default();
    let tokens = read::tokens::tokens(text, &mut problems);
    let tokens = read::captions::without_captions(tokens, &mut problems);
    let (tokens, patterns) = read::sets::mended(tokens, &mut problems);
    let (mut block, where_blocks) = read::block(&tokens, &mut problems);
    block.patterns = patterns;
    let definitions = Definitions::new(&block.groups, &mut problems);
    let family = validate::forms::family(&block, &definitions, &mut problems);
    let sibling = |name: &Word| sibling(name, families);
    let family =
        entries::apply(family, &block, where_blocks, &definitions, &sibling, &mut problems);
    if !problems.errors.is_empty() {
        problems.errors.sort_by_key(|error| error.at.start);
        return Err(problems.errors);
    }
    finish(family, &block, &definitions, problems)
}

/// Reads the family that a `like` entry names, without its warnings and docs.
fn sibling(name: &Word, families: Families<'_>) -> problem::Result<Family> {
    let page = kin::find(name, families)?;
    // Without the sibling itself, two families that name each other give an error and not a loop.
    let mut others = families.to_vec();
    others.retain(|other| !std::ptr::eq(*other, page));
    with_family(page.text, &others, |family, _, _, _| Ok(family))
        .map_err(|errors| name.at.error(format!("in `{}`: {}", name.text, errors[0].message)))
}

/// Reads a block that has all its forms. `amend` may change the entries before the tables are made.
fn read_whole(
    text: &str,
    module: &str,
    families: Families<'_>,
    amend: &dyn Fn(&mut Family),
) -> Result<Reading, Vec<Problem>> {
    with_family(text, families, |mut family, block, definitions, problems| {
        amend(&mut family);
        family.text = tables::leak_text(text);
        name::assign(&mut family, module);
        reading(family, block, definitions, problems)
    })
}

/// Makes the tables, the warnings and the docs of a family.
fn reading(
    mut family: Family,
    block: &Block,
    definitions: &Definitions<'_>,
    mut problems: Problems,
) -> Result<Reading, Vec<Problem>> {
    let setting = instances::space::Setting::new(&family);
    // A guessed result becomes an entry, and the tables are then made again.
    let mut may_guess = true;
    loop {
        let forms = tables::forms(&family);
        let space =
            |index, has_tolerated| instances::space(&family, forms, &setting, index, has_tolerated);
        let spaces = Vec::from_iter((0..forms.len()).map(|index| space(index, true)));
        let guesses =
            if may_guess { lint::results::guess(&spaces, &mut problems) } else { Vec::new() };
        if guesses.is_empty() {
            lint::check(block, definitions, &family, &spaces, &mut problems);
            let (tables, rustdocs) =
                docs::describe(&family, forms, &spaces, &|index| space(index, false));
            if setting.is_exhausted_after(0) {
                let message = "this block's forms and rules have too many combinations to check";
                return Err(vec![Place::default().hinted(message, "split it into several")]);
            }

            return Ok(Reading { family, tables, rustdocs, warnings: problems.finish()? });
        }
        family.entries.extend(guesses);
        may_guess = false;
    }
}
