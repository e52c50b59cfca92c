//! A Syntax block as written, before any word is looked up.

use super::entry::Entry;
use super::error::Place;

#[derive(Clone, Debug)]
pub(super) struct Word {
    pub(super) text: String,
    pub(super) at: Place,
}

#[derive(Debug, Default)]
pub(super) struct Block {
    pub(super) groups: Vec<Group>,
    pub(super) entries: Vec<Entry>,
    /// The forms and definitions, without spacing.
    pub(super) text: String,
    /// Whether a form or definition could not be read, so that its words are unknown.
    pub(super) is_damaged: bool,
}

/// A run of forms and the run of definitions after it.
#[derive(Debug, Default)]
pub(super) struct Group {
    pub(super) forms: Vec<Line>,
    pub(super) definitions: Vec<Definition>,
}

#[derive(Debug)]
pub(super) struct Line {
    pub(super) text: String,
    pub(super) opcode: Word,
    pub(super) modifiers: Vec<Piece>,
    pub(super) operands: Vec<Operand>,
}

/// `.name = { members }`. A member that is `none` has no pieces.
#[derive(Clone, Debug)]
pub(super) struct Definition {
    pub(super) name: Word,
    pub(super) members: Vec<Member>,
}

#[derive(Clone, Debug)]
pub(super) struct Member {
    pub(super) pieces: Vec<Piece>,
    pub(super) at: Place,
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum OperandKind {
    General,
    Predicate,
    Signed,
    /// With its length, or 0 for any.
    Vector(u8),
    Sum,
    Address,
    List,
    Sink,
    Number,
}
