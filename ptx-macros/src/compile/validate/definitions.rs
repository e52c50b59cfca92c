//! Turning variables and groups into the spellings that they stand for.

use std::cell::RefCell;
use std::collections::HashMap;

use crate::compile::error::{Errors, Place, Result};
use crate::compile::family::MAX_VALUES;
use crate::compile::notation::{Definition, Group, Piece, Word, home, plain, runs};

const MAX_DEPTH: usize = 16;
const LONGEST_SPELLING: usize = 400;

pub(super) struct Definitions<'a> {
    groups: &'a [Group],
    /// The spellings of each name in each group. A faulty definition stands for its own name.
    expanded: RefCell<HashMap<(usize, String), Vec<String>>>,
    /// The names being expanded, outermost first.
    open: RefCell<Vec<(usize, String)>>,
}

pub(super) fn add_new(spellings: &mut Vec<String>, more: impl IntoIterator<Item = String>) {
    for spelling in more {
        if !spellings.contains(&spelling) {
            spellings.push(spelling);
        }
    }
}

impl<'a> Definitions<'a> {
    /// Expands every definition, used or not, so that each mistake is reported once.
    pub(super) fn new(groups: &'a [Group], errors: &mut Errors) -> Self {
        let definitions = Self { groups, expanded: RefCell::default(), open: RefCell::default() };
        for (scope, group) in groups.iter().enumerate() {
            for definition in &group.definitions {
                errors.keep(definitions.variable(&definition.name, scope));
            }
        }
        definitions
    }

    /// The spellings of `word`, if it is a variable.
    pub(super) fn variable(&self, word: &Word, scope: usize) -> Result<Option<Vec<String>>> {
        let Some(home) = home(self.groups, &word.text, scope) else { return Ok(None) };
        let key = (home, word.text.clone());
        // In `.clamp = { .trap, .clamp }` the member stands for itself.
        if self.open.borrow().last() == Some(&key) {
            return Ok(None);
        }
        if let Some(spellings) = self.expanded.borrow().get(&key) {
            return Ok(Some(spellings.clone()));
        }
        if let Some(start) = self.open.borrow().iter().position(|open| *open == key) {
            let cycle: String = self.open.borrow()[start..]
                .iter()
                .map(|(_, name)| format!("`{name}` -> "))
                .collect();
            return Err(word.at.error(format!(
                "these definitions refer to each other in a cycle: {cycle}`{}`",
                word.text
            )));
        }
        if self.open.borrow().len() == MAX_DEPTH {
            return Err(word
                .at
                .error(format!("definitions refer to each other more than {MAX_DEPTH} deep")));
        }
        self.open.borrow_mut().push(key.clone());
        let mut spellings = Vec::new();
        let mut definitions = self.groups[home]
            .definitions
            .iter()
            .filter(|definition| definition.name.text == word.text);
        let outcome = definitions.try_for_each(|definition| {
            self.members(definition, home).map(|members| add_new(&mut spellings, members))
        });
        self.open.borrow_mut().pop();
        self.expanded
            .borrow_mut()
            .insert(key, if outcome.is_ok() { spellings.clone() } else { vec![word.text.clone()] });
        outcome.map(|()| Some(spellings))
    }

    pub(super) fn members(&self, definition: &Definition, scope: usize) -> Result<Vec<String>> {
        let mut spellings: Vec<String> = Vec::new();
        for member in &definition.members {
            for spelling in self.spellings(&member.pieces, scope, &member.at)? {
                if spellings.contains(&spelling) {
                    let shown = if spelling.is_empty() { "none" } else { &spelling };
                    return Err(member.at.hinted(
                        format!("`{shown}` is already a member of `{}`", definition.name.text),
                        "remove one of them",
                    ));
                }
                spellings.push(spelling);
            }
            within_limit(&spellings, &member.at)?;
        }
        Ok(spellings)
    }

    /// The variable that the first runs name, its spellings, and how many runs its name has.
    pub(super) fn leading_variable(
        &self,
        runs: &[&[Piece]],
        scope: usize,
    ) -> Result<Option<(Word, Vec<String>, usize)>> {
        // A name may be of two words, as `.sem.sco` is.
        for count in (1..=runs.len().min(2)).rev() {
            if let Some(word) = plain(&runs[..count].concat())
                && let Some(spellings) = self.variable(&word, scope)?
            {
                return Ok(Some((word, spellings, count)));
            }
        }
        Ok(None)
    }

    /// Everything that a sequence of pieces can spell.
    pub(super) fn spellings(
        &self,
        pieces: &[Piece],
        scope: usize,
        at: &Place,
    ) -> Result<Vec<String>> {
        let mut spellings = vec![String::new()];
        let runs = runs(pieces);
        let mut rest = &runs[..];
        while let Some(run) = rest.first() {
            if let Some((_, values, count)) = self.leading_variable(rest, scope)? {
                spellings = product(&spellings, &values, at)?;
                rest = &rest[count..];
                continue;
            }
            for piece in *run {
                spellings = product(&spellings, &self.piece(piece, scope, at)?, at)?;
            }
            rest = &rest[1..];
        }
        Ok(spellings)
    }

    fn piece(&self, piece: &Piece, scope: usize, at: &Place) -> Result<Vec<String>> {
        match piece {
            Piece::Word(word) if word.text.starts_with("::") => {
                Ok(self.variable(word, scope)?.unwrap_or_else(|| vec![word.text.clone()]))
            }
            Piece::Word(word) => Ok(vec![word.text.clone()]),
            Piece::Group { is_optional, choices } => {
                let mut spellings = if *is_optional { vec![String::new()] } else { Vec::new() };
                for choice in choices {
                    add_new(&mut spellings, self.spellings(choice, scope, at)?);
                    within_limit(&spellings, at)?;
                }
                Ok(spellings)
            }
        }
    }
}

fn product(starts: &[String], ends: &[String], at: &Place) -> Result<Vec<String>> {
    let mut spellings = Vec::new();
    for start in starts {
        add_new(&mut spellings, ends.iter().map(|end| format!("{start}{end}")));
        within_limit(&spellings, at)?;
    }
    Ok(spellings)
}

fn within_limit(spellings: &[String], at: &Place) -> Result<()> {
    if spellings.len() > MAX_VALUES {
        return Err(at.error(format!("this stands for more than {MAX_VALUES} values")));
    }
    if spellings.iter().any(|spelling| spelling.len() > LONGEST_SPELLING) {
        return Err(
            at.error(format!("this stands for a value of more than {LONGEST_SPELLING} characters"))
        );
    }
    Ok(())
}
