//! The model of a family with every word resolved, from which the code is generated.

use std::rc::Rc;

use super::entry::{Condition, Effect};
use super::error::Place;
use super::notation::{Line, OperandKind};

/// The most modifiers, and the most operands, in one form. The tables of `ptx-core` have this size.
pub(super) const MAX_SLOTS: usize = 32;

/// The most values in one enum, whose codes are bytes.
pub(super) const MAX_VALUES: usize = 255;

#[derive(Debug, Default)]
pub(super) struct Family {
    /// The enum of all forms. Like the other Rust names, it is empty until pinned or assigned.
    pub(super) name: String,
    /// The text of its doc comments, as in the other `docs` fields.
    pub(super) docs: String,
    pub(super) forms: Vec<Form>,
    pub(super) choices: Vec<Choice>,
    pub(super) rules: Vec<Rule>,
    /// Whether the block has a `strict` entry.
    pub(super) is_strict: bool,
    /// The text of a block with errors. Its words may be missing from `forms`, so entries that use
    /// them get no further error.
    pub(super) text_with_errors: String,
}

#[derive(Debug)]
pub(super) struct Rule {
    pub(super) when: Vec<Condition>,
    pub(super) effect: Effect,
    /// The first token of the entry.
    pub(super) at: Place,
    pub(super) docs: String,
}

/// The enum of a variable, with all the values that it has in any form.
#[derive(Debug)]
pub(super) struct Choice {
    pub(super) label: String,
    pub(super) spellings: Vec<String>,
    pub(super) name: String,
    pub(super) variants: Vec<String>,
    pub(super) docs: String,
    /// Each spelling that has a doc comment, with the comment.
    pub(super) value_docs: Vec<(String, String)>,
}

#[derive(Debug)]
pub(super) struct Form {
    pub(super) name: String,
    /// The line, and those merged into it.
    pub(super) lines: Vec<String>,
    pub(super) written: Rc<Line>,
    pub(super) docs: String,
    /// Whether an entry has changed the slots, so that the written line no longer shows them.
    pub(super) is_amended: bool,
    /// Whether a `tolerate` entry names the form.
    pub(super) is_tolerated: bool,
    /// The mnemonic and the modifiers.
    pub(super) head: Vec<Modifier>,
    pub(super) opcode_length: usize,
    pub(super) operands: Vec<Operand>,
    /// The group of definitions in which the form's words are looked up.
    pub(super) scope: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Modifier {
    /// The word that Rust names are made from.
    pub(super) label: String,
    /// Whether `label` is the name of a definition.
    pub(super) is_variable: bool,
    pub(super) spellings: Vec<String>,
    /// The spellings that a `tolerate` entry added.
    pub(super) tolerated: Vec<String>,
    /// 0 if required. Optional modifiers with one number are present or absent together.
    pub(super) group: usize,
    pub(super) field: String,
}

#[derive(Clone, Debug)]
pub(super) struct Operand {
    pub(super) word: String,
    pub(super) at: Place,
    /// The names inside `{a, b}` or `a+imm`.
    pub(super) elements: Vec<String>,
    pub(super) kind: OperandKind,
    pub(super) group: usize,
    pub(super) bracket: usize,
    pub(super) follows_pipe: bool,
    /// The selector or, for a number, the values.
    pub(super) modifier: Option<Modifier>,
    pub(super) field: String,
}

impl Modifier {
    /// Whether the field is an enum. If not, it is a flag where optional, and otherwise absent.
    pub(super) fn is_choice(&self) -> bool {
        self.is_variable || self.spellings.len() > 1
    }

    pub(super) fn has_field(&self) -> bool {
        self.is_choice() || self.group > 0
    }

    /// Whether a `tolerate` entry added the whole slot.
    pub(super) fn is_tolerated(&self) -> bool {
        !self.tolerated.is_empty()
            && self.spellings.iter().all(|value| self.tolerated.contains(value))
    }

    /// Returns the single modifiers that the slot can hold.
    pub(super) fn words(&self) -> impl Iterator<Item = &str> {
        self.spellings.iter().flat_map(|spelling| split_words(spelling))
    }
}

impl Operand {
    pub(super) fn has_field(&self) -> bool {
        !matches!(self.kind, OperandKind::Sink | OperandKind::Number)
    }
}

impl Form {
    /// Returns the slots of the head, then those of selectors and numbers, as the tables order them.
    pub(super) fn modifiers(&self) -> impl Iterator<Item = &Modifier> {
        self.head.iter().chain(self.operands.iter().filter_map(|operand| operand.modifier.as_ref()))
    }

    pub(super) fn modifiers_mut(&mut self) -> impl Iterator<Item = &mut Modifier> {
        self.head
            .iter_mut()
            .chain(self.operands.iter_mut().filter_map(|operand| operand.modifier.as_mut()))
    }
}

impl Family {
    pub(super) fn modifiers(&self) -> impl Iterator<Item = &Modifier> {
        self.forms.iter().flat_map(Form::modifiers)
    }

    /// Returns the first paragraph of the doc comments, as one line.
    pub(super) fn summary(&self) -> String {
        let lines = self.docs.lines().map(str::trim).take_while(|line| !line.is_empty());
        lines.collect::<Vec<_>>().join(" ")
    }

    pub(super) fn is_variable(&self, word: &str) -> bool {
        self.modifiers().any(|modifier| modifier.is_variable && modifier.label == word)
    }

    pub(super) fn is_form(&self, word: &str) -> bool {
        self.forms.iter().any(|form| form.name == word)
    }

    pub(super) fn choice_of(&self, modifier: &Modifier) -> Option<&Choice> {
        self.choices.iter().find(|choice| modifier.is_choice() && choice.label == modifier.label)
    }
}

/// Splits `.async.global` into `.async` and `.global`.
pub(super) fn split_words(spelling: &str) -> Vec<&str> {
    let mut starts: Vec<usize> =
        spelling.match_indices('.').map(|(start, _)| start).filter(|&start| start > 0).collect();
    starts.insert(0, 0);
    starts.push(spelling.len());
    starts
        .windows(2)
        .map(|bounds| &spelling[bounds[0]..bounds[1]])
        .filter(|word| !word.is_empty())
        .collect()
}
