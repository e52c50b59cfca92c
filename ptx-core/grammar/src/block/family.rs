//! The model of a family with every word resolved, from which the code is generated.

use std::rc::Rc;

use super::notation::{Definition, Line, Word};
use super::problem::Place;
use crate::rule::{Condition, Effect, Rule, Subject};
use crate::table::{OperandKind, split_words};

/// The most values in one enum, whose codes are bytes.
pub const MAX_VALUES: usize = 255;

// The lints compare these pairwise, so their numbers bound the time that a block takes.
pub(super) const MAX_FORMS: usize = 256;
pub(super) const MAX_DEFINITIONS: usize = 512;
pub(super) const MAX_RULES: usize = 512;

#[derive(Default)]
pub struct Family {
    /// The enum of all forms. Like the other Rust names, it is empty until pinned or assigned.
    pub name: String,
    /// The text of its doc comments, as in the other `docs` fields.
    pub docs: String,
    /// The block as it was read, unless it is an extension.
    pub text: &'static str,
    pub forms: Vec<Form>,
    pub choices: Vec<Choice>,
    pub(super) entries: Vec<Entry>,
    /// Whether the block has a `strict` entry.
    pub is_strict: bool,
    /// The Rust functions that entries name, and where. The tables hold these in their place.
    pub functions: Vec<(&'static NamedFunction, Place)>,
    /// The definitions that `also` and `tolerate` entries have.
    pub(super) added: Vec<Definition>,
}

/// A Rust function that an entry such as `check rounding` names.
pub struct NamedFunction {
    /// The type in `ptx-core` that wraps a function of this kind.
    pub wrapper: &'static str,
    pub path: String,
}

/// A rule, with where its parts stand in the text.
#[derive(Clone)]
pub(super) struct Entry {
    pub rule: Rule,
    /// The first token.
    pub at: Place,
    pub docs: String,
    /// The parts of the rule's `when`: its own conditions, then those of the blocks around it.
    pub conditions: Vec<(Condition, Place)>,
    /// Where a `match` or `require` entry says what it needs, or a gate has its first target.
    pub demand_at: Place,
    /// The operands that the entry is about. It does nothing in a form that has none of them.
    pub operands: Vec<Word>,
    /// The positions and variables that the entry uses.
    pub uses: Vec<Use>,
    /// How many of `uses` are in `conditions`.
    pub uses_in_conditions: usize,
    /// Each `A & B` that is an operand of `|`. The lints check that it can hold on its own.
    pub alternatives: Vec<(Condition, Place)>,
    /// Whether a word of the entry has drawn a warning.
    pub is_faulty: bool,
    /// Whether a `like` entry took it from another family, where it has been linted.
    pub is_borrowed: bool,
}

impl Entry {
    /// Starts an entry, whose rule is filled in once it is read.
    pub fn new(at: Place, docs: String) -> Self {
        Self {
            rule: Rule { when: Condition::ALWAYS, effect: Effect::Forbid(None) },
            at,
            docs,
            conditions: Vec::new(),
            demand_at: at,
            operands: Vec::new(),
            uses: Vec::new(),
            uses_in_conditions: 0,
            alternatives: Vec::new(),
            is_faulty: false,
            is_borrowed: false,
        }
    }
}

/// A mention of `type[1]` or `.type` in an entry, and the kind of modifier that the entry needs there.
#[derive(Clone, Copy)]
pub(super) struct Use {
    pub subject: Subject,
    pub at: Place,
    pub purpose: Purpose,
}

#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Any,
    Width,
    /// With the index of the number.
    Number(u8),
    Type,
    Space,
}

/// The enum of a variable, with all the values that it has in any form.
#[derive(Default)]
pub struct Choice {
    pub label: String,
    pub spellings: Vec<String>,
    pub name: String,
    pub variants: Vec<String>,
    pub docs: String,
    /// Each spelling that has a doc comment, with the comment.
    pub value_docs: Vec<(String, String)>,
}

pub struct Form {
    pub name: String,
    /// The line, and those merged into it.
    pub lines: Vec<String>,
    pub(super) written: Rc<Line>,
    pub docs: String,
    /// Whether an entry has changed the slots, so that the written line no longer shows them.
    pub is_amended: bool,
    /// Whether a `tolerate` entry names the form.
    pub is_tolerated: bool,
    /// The mnemonic and the modifiers.
    pub head: Vec<Modifier>,
    pub opcode_length: usize,
    pub operands: Vec<Operand>,
    /// The group of definitions in which the form's words are looked up.
    pub scope: usize,
}

#[derive(Clone)]
pub struct Modifier {
    /// The word that Rust names are made from.
    pub label: String,
    /// Whether `label` is the name of a definition.
    pub is_variable: bool,
    pub spellings: Vec<String>,
    /// The spellings that a `tolerate` entry added.
    pub tolerated: Vec<String>,
    /// 0 if required. Optional modifiers with one number are present or absent together.
    pub group: usize,
    pub field: String,
}

#[derive(Clone)]
pub struct Operand {
    pub word: String,
    pub at: Place,
    /// The names inside `{a, b}` or `a+imm`.
    pub elements: Vec<String>,
    pub kind: OperandKind,
    pub group: usize,
    pub bracket: usize,
    pub follows_pipe: bool,
    /// The selector or, for a number, the values.
    pub modifier: Option<Modifier>,
    pub field: String,
}

impl Modifier {
    /// Whether the field is an enum. If not, it is a flag where optional, and otherwise absent.
    pub fn is_choice(&self) -> bool {
        self.is_variable || self.spellings.len() > 1
    }

    pub fn has_field(&self) -> bool {
        self.is_choice() || self.group > 0
    }

    /// Whether a `tolerate` entry added the whole slot.
    pub fn is_tolerated(&self) -> bool {
        !self.tolerated.is_empty()
            && self.spellings.iter().all(|value| self.tolerated.contains(value))
    }

    /// Returns the single modifiers that the slot can hold.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.spellings.iter().flat_map(|spelling| split_words(spelling))
    }
}

impl Operand {
    pub fn has_field(&self) -> bool {
        !matches!(self.kind, OperandKind::Sink | OperandKind::Number)
    }
}

impl Form {
    /// Returns the slots of the head, then those of selectors and numbers, as the tables order them.
    pub fn modifiers(&self) -> impl Iterator<Item = &Modifier> {
        self.head.iter().chain(self.operands.iter().filter_map(|operand| operand.modifier.as_ref()))
    }

    pub fn modifiers_mut(&mut self) -> impl Iterator<Item = &mut Modifier> {
        self.head
            .iter_mut()
            .chain(self.operands.iter_mut().filter_map(|operand| operand.modifier.as_mut()))
    }
}

impl Family {
    pub fn modifiers(&self) -> impl Iterator<Item = &Modifier> {
        self.forms.iter().flat_map(Form::modifiers)
    }

    pub fn operands(&self) -> impl Iterator<Item = &Operand> {
        self.forms.iter().flat_map(|form| &form.operands)
    }

    /// Returns the first paragraph of the doc comments, as one line.
    pub fn summary(&self) -> String {
        let lines = self.docs.lines().map(str::trim).take_while(|line| !line.is_empty());
        lines.collect::<Vec<_>>().join(" ")
    }

    pub fn is_variable(&self, word: &str) -> bool {
        self.modifiers().any(|modifier| modifier.is_variable && modifier.label == word)
    }

    pub fn is_form(&self, word: &str) -> bool {
        self.forms.iter().any(|form| form.name == word)
    }

    pub fn choice_of(&self, modifier: &Modifier) -> Option<&Choice> {
        self.choices.iter().find(|choice| modifier.is_choice() && choice.label == modifier.label)
    }
}
