//! What the entries of a block share while they are read, and the lookup of their words.

use crate::block::family::{Entry, Family, MAX_RULES};
use crate::block::notation::Word;
use crate::block::problem::{Place, Problems, Result};
use crate::block::read::cursor::Cursor;
use crate::block::read::modifiers::dotted;
use crate::block::tables::leak_text;
use crate::block::validate::definitions::Definitions;
use crate::rule::{Condition, Effect, Meaning, Rule, Words};
use crate::table::{has_word, split_words};

/// Reads the family that a `like` entry names.
pub(super) type Sibling<'a> = &'a dyn Fn(&Word) -> Result<Family>;

pub(super) struct Reader<'a> {
    pub family: Family,
    pub definitions: &'a Definitions<'a>,
    /// Absent once a `like` entry has used it.
    pub sibling: Option<Sibling<'a>>,
    pub problems: &'a mut Problems,
    /// The entry that is being read.
    pub entry: Entry,
    /// How many tests, such as `.sat` or `a > 4`, the entry's conditions have so far.
    pub tests: usize,
    pub merges: Vec<Merge>,
    /// The old and the new name of each `rename` entry.
    pub renames: Vec<(String, String)>,
    /// The operands that the sibling of a `like` entry may have under other names.
    pub strangers: Vec<Word>,
    /// The doc comments that are about the family, but not on its `family` entry.
    pub other_docs: String,
    /// Text that errors kept out of `family`. Entries that use its words get no further error.
    pub unread_text: String,
}

/// A form that is dropped in favour of another.
pub(super) struct Merge {
    pub index: usize,
    pub into: Word,
    pub line: String,
    pub words: Vec<String>,
}

/// Reads a word with or without a dot.
pub(super) fn any_word(cursor: &mut Cursor<'_>, what: &str) -> Result<Word> {
    if cursor.sees(".") { dotted(cursor) } else { cursor.name(what) }
}

pub(super) fn joined(
    mut parts: Vec<Condition>,
    join: fn(&'static [Condition]) -> Condition,
) -> Condition {
    if parts.len() == 1 { parts.remove(0) } else { join(parts.leak()) }
}

impl Reader<'_> {
    pub fn finish(mut self) -> Family {
        if !self.family.docs.is_empty() && !self.other_docs.is_empty() {
            self.family.docs.push('\n');
        }
        self.family.docs += &self.other_docs;
        self.family
    }

    /// Inserts a condition that was just read at `index` among the entry's conditions.
    pub fn add_condition(&mut self, index: usize, condition: (Condition, Place)) {
        self.entry.conditions.insert(index, condition);
        self.entry.uses_in_conditions = self.entry.uses.len();
    }

    /// Returns all the entry's conditions as one.
    pub fn when(&self) -> Condition {
        joined(self.entry.conditions.iter().map(|part| part.0).collect(), Condition::All)
    }

    /// Adds a rule of the entry. The first gets its comment.
    pub fn add(&mut self, effect: Effect) -> Result<()> {
        if self.family.entries.len() >= MAX_RULES {
            // At no place, so that all further entries share this one error.
            return Err(Place::default().over_limit(MAX_RULES, "rules"));
        }
        let (rule, docs) =
            (Rule { when: self.when(), effect }, std::mem::take(&mut self.entry.docs));
        self.family.entries.push(Entry { rule, docs, ..self.entry.clone() });
        Ok(())
    }

    pub fn means(&mut self, meaning: Meaning) -> Result<()> {
        self.add(Effect::Meaning(meaning))
    }

    pub fn is_variable(&self, word: &Word) -> bool {
        self.family.is_variable(&word.text) || self.unread_text.contains(&word.text)
    }

    pub fn variables(&self) -> Vec<&str> {
        let variables = self.family.modifiers().filter(|slot| slot.is_variable);
        variables.map(|slot| slot.label.as_str()).collect()
    }

    pub fn operand_words(&self) -> impl Iterator<Item = &str> {
        self.family.operands().map(|operand| &*operand.word)
    }

    /// Returns the word's text if it `is_known`. The error says that it is not `what`, and suggests one of `known`.
    pub fn checked<'k>(
        &self,
        word: &Word,
        is_known: bool,
        what: &str,
        known: &dyn Fn() -> Vec<&'k str>,
    ) -> Result<&'static str> {
        if is_known || self.unread_text.contains(&word.text) {
            return Ok(leak_text(&word.text));
        }
        Err(word.is_not(what, known()))
    }

    /// Returns whether the family has a modifier, variable, operand, mnemonic or form called `text`.
    pub fn has(&self, text: &str) -> bool {
        let is_in_form = |word: &str| {
            let has_it = |spelling: &String| has_word(spelling, word);
            let mut slots = self.family.modifiers();
            slots.any(|slot| slot.label == word || slot.spellings.iter().any(has_it))
        };
        let is_name = || self.family.is_form(text) || self.operand_words().any(|it| it == text);
        (!text.starts_with('.') && is_name())
            || split_words(text).all(is_in_form)
            || is_in_form(text)
    }

    /// Checks that the family has `word`.
    pub fn known(&self, word: &Word) -> Result<&'static str> {
        let (family, is_dotted) = (&self.family, word.text.starts_with('.'));
        let what = if is_dotted {
            "a modifier of this block"
        } else {
            "an operand or a form of this block"
        };
        self.checked(word, self.has(&word.text), what, &|| {
            let words = family.modifiers().flat_map(|slot| slot.words().chain([&*slot.label]));
            let names = self.operand_words().chain(family.forms.iter().map(|form| &*form.name));
            words
                .chain(names)
                .filter(|other| other.starts_with('.') == is_dotted && !other.is_empty())
                .collect()
        })
    }

    pub fn operand(&self, word: &Word) -> Result<&'static str> {
        let is_known = self.operand_words().any(|operand| operand == word.text);
        self.checked(word, is_known, "an operand of this block", &|| self.operand_words().collect())
    }

    /// Reads the operands that the entry is about.
    pub fn operands(&mut self, cursor: &mut Cursor<'_>) -> Result<Words> {
        self.entry.operands =
            cursor.separated(",", |cursor| cursor.name("the name of an operand"))?;
        let words: Result<Vec<_>> =
            self.entry.operands.iter().map(|word| self.operand(word)).collect();
        Ok(words?.leak())
    }
}
