//! The entries of a `where` block, as written.

use proc_macro2::TokenStream;

use super::error::Place;
use super::notation::{Definition, Operand, Piece, Word};

#[derive(Debug)]
pub(super) struct Entry {
    pub(super) kind: EntryKind,
    /// The entry's own `if`, and those of the blocks around it. All must hold.
    pub(super) when: Vec<Condition>,
    pub(super) at: Place,
}

#[derive(Debug)]
pub(super) enum EntryKind {
    Family(Word),
    Name(Word),
    /// Merges the first fitting form, or all of them.
    Merge {
        into: Word,
        takes_all: bool,
    },
    Opcode(Vec<Word>),
    /// Changes the forms that the condition selects.
    Amend(Amendment),
    /// Applies to the instructions for which the condition holds.
    Rule(Effect),
}

#[derive(Debug)]
pub(super) enum Amendment {
    Rename { old: Word, new: Word },
    AddModifiers(Vec<Piece>),
    AddMembers(Definition),
    Optional(Word),
    Expand { old: Word, new: Vec<Operand> },
    Inline(Word),
}

#[derive(Clone, Debug)]
pub(super) enum Effect {
    Match(Condition),
    Require(Condition, Option<String>),
    Forbid(Option<String>),
    Since(Option<Version>, Vec<Target>),
    /// With the variant of `Role`.
    Role(Vec<Word>, &'static str),
    Expect(Vec<Word>, Expectation),
    /// With the variant of `Direction`.
    Access {
        operand: Word,
        direction: Option<&'static str>,
        space: Option<Subject>,
        bytes: Option<Amount>,
    },
    /// With the variant of `Flow`.
    Flow(&'static str),
    Uniform(Word),
    Check(TokenStream),
}

pub(super) type Version = (u32, u32);

/// The number, and the variant of `ArchitectureKind`.
pub(super) type Target = (u32, &'static str);

#[derive(Clone, Debug)]
pub(super) enum Condition {
    /// A modifier, or a variable that has a value.
    Present(Subject),
    /// An operand that is present, or a form.
    Named(Word),
    In(Subject, Vec<Word>),
    /// The right side is a variable or a value.
    Equal(Subject, Subject),
    Is(Word, Word),
    Version(Version),
    Target(Target),
    IndependentSamplers,
    Compare(Amount, Relation, Amount),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

#[derive(Clone, Debug)]
pub(super) enum Subject {
    /// A variable, or a word that stands for itself.
    Word(Word),
    /// With the variant of `Class`.
    Nth(&'static str, u8),
}

#[derive(Clone, Debug)]
pub(super) enum Amount {
    Number(i64),
    Digits(Subject, u8),
    Bits(Subject),
    Value(Word),
    Length(Word),
    Width(Word),
    Binary(Box<Amount>, Operator, Box<Amount>),
    Unknown,
}

/// How two amounts compare. The variants are those of `ptx-core`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Relation {
    Less,
    AtMost,
    Equal,
    NotEqual,
    AtLeast,
    Greater,
}

/// What joins two amounts. The variants are those of `ptx-core`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Multiply,
    /// Division that rounds up.
    Divide,
    Max,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Expectation {
    pub(super) length: Option<Amount>,
    /// Each type, and whether it is doubled.
    pub(super) bases: Vec<(Subject, bool)>,
    pub(super) with: Vec<Word>,
    pub(super) without: Vec<Word>,
    pub(super) values: Vec<[i64; 3]>,
}
