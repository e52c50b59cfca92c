//! Turning variables and groups into the spellings that they stand for.

use std::cell::RefCell;
use std::collections::HashMap;

use crate::block::family::MAX_VALUES;
use crate::block::notation::{Definition, Group, Piece, Word, home, plain, runs};
use crate::block::problem::{Place, Problems, Result, add_new};

const MAX_DEPTH: usize = 16;
const LONGEST_SPELLING: usize = 400;

/// The definitions of a block, which are expanded on demand.
pub(in crate::block) struct Definitions<'a> {
    groups: &'a [Group],
    /// The spellings of each name in each group. A faulty definition stands for its own name.
    expanded: RefCell<HashMap<(usize, String), Vec<String>>>,
    /// The names being expanded, outermost first.
    open: RefCell<Vec<(usize, String)>>,
    /// Every word that stood where a variable could, for the warnings about variables.
    pub lookups: RefCell<Vec<Lookup>>,
}

/// A word that was looked up, from the group `scope`.
pub(in crate::block) struct Lookup {
    pub word: Word,
    pub scope: usize,
    /// The group that defines it, if it is a variable.
    pub home: Option<usize>,
}

impl<'a> Definitions<'a> {
    /// Expands every definition, used or not, so that each mistake is reported once.
    pub fn new(groups: &'a [Group], problems: &mut Problems) -> Self {
        let (expanded, open, lookups) = Default::default();
        let definitions = Self { groups, expanded, open, lookups };
        for (scope, group) in groups.iter().enumerate() {
            for definition in &group.definitions {
                problems.keep(definitions.expand(&definition.name, scope));
            }
        }
        definitions
    }

    /// The spellings of `word`, if it is a variable.
    pub fn variable(&self, word: &Word, scope: usize) -> Result<Option<Vec<String>>> {
        let home = home(self.groups, &word.text, scope);
        // In `.clamp = { .trap, .clamp }` the member stands for itself.
        if matches!(self.open.borrow().last(), Some((at, name)) if Some(*at) == home && *name == word.text)
        {
            return Ok(None);
        }
        self.lookups.borrow_mut().push(Lookup { word: word.clone(), scope, home });
        home.map(|home| self.expand(word, home)).transpose()
    }

    /// The spellings of a variable that the group `home` defines.
    fn expand(&self, word: &Word, home: usize) -> Result<Vec<String>> {
        let key = (home, word.text.clone());
        if let Some(spellings) = self.expanded.borrow().get(&key) {
            return Ok(spellings.clone());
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
        outcome.map(|()| spellings)
    }

    pub fn members(&self, definition: &Definition, scope: usize) -> Result<Vec<String>> {
        let mut spellings: Vec<String> = Vec::new();
        for member in &definition.members {
            for spelling in self.spellings(&member.pieces, scope, member.at)? {
                if spellings.contains(&spelling) {
                    let shown = if spelling.is_empty() { "none" } else { &spelling };
                    return Err(member.at.hinted(
                        format!("`{shown}` is already a member of `{}`", definition.name.text),
                        "remove one of them",
                    ));
                }
                spellings.push(spelling);
            }
            within_limit(&spellings, member.at)?;
        }
        Ok(spellings)
    }

    /// The variable that the first runs name, its spellings, and how many runs its name has.
    pub fn leading_variable(
        &self,
        runs: &[&[Piece]],
        scope: usize,
    ) -> Result<Option<(Word, Vec<String>, usize)>> {
        // A name may be of two words, as `.sem.sco` is.
        for count in (1..=runs.len().min(2)).rev() {
            if let Some(word) = plain(&runs[..count].concat())
                && (count == 1 || home(self.groups, &word.text, scope).is_some())
                && let Some(spellings) = self.variable(&word, scope)?
            {
                return Ok(Some((word, spellings, count)));
            }
        }
        Ok(None)
    }

    /// Everything that a sequence of pieces can spell.
    pub fn spellings(&self, pieces: &[Piece], scope: usize, at: Place) -> Result<Vec<String>> {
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

    fn piece(&self, piece: &Piece, scope: usize, at: Place) -> Result<Vec<String>> {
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

fn product(starts: &[String], ends: &[String], at: Place) -> Result<Vec<String>> {
    let mut spellings = Vec::new();
    for start in starts {
        add_new(&mut spellings, ends.iter().map(|end| format!("{start}{end}")));
        within_limit(&spellings, at)?;
    }
    Ok(spellings)
}

fn within_limit(spellings: &[String], at: Place) -> Result<()> {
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
