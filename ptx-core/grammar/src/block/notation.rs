//! A Syntax block as written, before any word is looked up.

use std::rc::Rc;

use super::problem::{Place, Problem, Result, suggestion};
use crate::collect::CollectVec;
use crate::table::OperandKind;

#[derive(Clone, Debug, Default)]
pub(super) struct Word {
    pub(super) text: String,
    pub(super) at: Place,
}

impl Word {
    /// Returns what the word stands for in a list of fixed words, which are all `what`.
    pub(super) fn among<T: Copy>(&self, meanings: &[(&str, T)], what: &str) -> Result<T> {
        let meaning = meanings.iter().find(|(word, _)| *word == self.text).map(|row| row.1);
        meaning.ok_or_else(|| self.is_not(what, meanings.iter().map(|row| row.0).collect_vec()))
    }

    /// Returns the error for a word that is none of `known`.
    pub(super) fn is_not(&self, what: &str, known: Vec<&str>) -> Problem {
        self.at.hinted(format!("`{}` is not {what}", self.text), suggestion(&self.text, known))
    }
}

#[derive(Debug, Default)]
pub(super) struct Block {
    pub(super) groups: Vec<Group>,
    /// The forms and definitions, without spacing.
    pub(super) text: String,
    /// The doc comments that belong to no form, definition or entry.
    pub(super) docs: String,
    /// The selectors, such as `.bxyzw`, that stand for more values than an enum can have.
    pub(super) patterns: Vec<String>,
}

/// A run of forms and the run of definitions after it.
#[derive(Debug, Default)]
pub(super) struct Group {
    pub(super) forms: Vec<Rc<Line>>,
    pub(super) definitions: Vec<Definition>,
}

/// Returns the group whose definitions of `name` hold in the group `scope`.
///
/// That is the group itself, else the nearest earlier one, else the nearest later one.
pub(super) fn home(groups: &[Group], name: &str, scope: usize) -> Option<usize> {
    let mut order = (0..=scope).rev().chain(scope + 1..groups.len());
    order.find(|&index| {
        groups[index].definitions.iter().any(|definition| definition.name.text == name)
    })
}

#[derive(Debug, Default)]
pub(super) struct Line {
    pub(super) text: String,
    pub(super) at: Place,
    pub(super) docs: String,
    pub(super) has_semicolon: bool,
    /// Whether a line end stands before the opcode.
    pub(super) starts_line: bool,
    /// The word after `as`.
    pub(super) name: Option<Word>,
    pub(super) opcode: Word,
    pub(super) modifiers: Vec<Piece>,
    pub(super) operands: Vec<Operand>,
}

/// `.name = { members }`. A member that is `none` has no pieces.
#[derive(Clone, Debug)]
pub(super) struct Definition {
    pub(super) name: Word,
    pub(super) members: Vec<Member>,
    pub(super) docs: String,
}

#[derive(Clone, Debug)]
pub(super) struct Member {
    pub(super) pieces: Vec<Piece>,
    pub(super) at: Place,
    pub(super) docs: String,
}

#[derive(Clone, Debug)]
pub(super) enum Piece {
    /// A word with the `.`, `::` or `:` before it.
    Word(Word),
    /// `{.a, .b}` is optional; `.{a, b}` is not.
    Group { is_optional: bool, choices: Vec<Vec<Piece>> },
}

impl Piece {
    /// Whether the piece begins a modifier, rather than continuing one with `::`.
    pub(super) fn starts_modifier(&self) -> bool {
        match self {
            Self::Word(word) => !word.text.starts_with(':'),
            Self::Group { choices, .. } => {
                choices.iter().flatten().next().is_none_or(Self::starts_modifier)
            }
        }
    }
}

/// Splits pieces into modifiers, each with its `::` parts.
pub(super) fn runs(pieces: &[Piece]) -> Vec<&[Piece]> {
    pieces.chunk_by(|_, next| !next.starts_modifier()).collect_vec()
}

/// Joins pieces into one word, if none is a group.
pub(super) fn plain(pieces: &[Piece]) -> Option<Word> {
    let mut words = pieces.iter().map(|piece| match piece {
        Piece::Word(word) => Some(word.clone()),
        Piece::Group { .. } => None,
    });
    let first = words.next()??;
    words.try_fold(first, |all, word| {
        word.map(|word| Word { text: all.text + &word.text, at: all.at.through(word.at) })
    })
}

/// Returns the words before the first group or, if there are none, those that start each choice.
pub(super) fn label(run: &[Piece]) -> String {
    let words = run.iter().take_while(|piece| matches!(piece, Piece::Word(_))).count();
    match (plain(&run[..words]), run.first()) {
        (Some(word), _) => word.text,
        (None, Some(Piece::Group { choices, .. })) => {
            choices.iter().map(|choice| label(choice)).collect()
        }
        (None, _) => String::new(),
    }
}

/// An operand, or one part of `[a, b]` or `d|p`.
#[derive(Clone, Debug)]
pub(super) struct Operand {
    pub(super) word: Word,
    pub(super) kind: OperandKind,
    /// 0 if required. Optional operands with one number are present or absent together.
    pub(super) group: usize,
    /// 0 outside a bracketed list. The parts of one list share a number.
    pub(super) bracket: usize,
    pub(super) follows_pipe: bool,
    /// The `{.asel}` or `.dsel` after the operand.
    pub(super) selector: Vec<Piece>,
    /// The names inside `{a, b}` or `a+imm`.
    pub(super) elements: Vec<Word>,
}
