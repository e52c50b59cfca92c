//! The entries of a `where` block, as written.

use std::fmt;

use proc_macro2::TokenStream;

use super::error::Place;
use super::lint::{Level, Lint};
use super::notation::{Definition, Line, Operand, Piece, Word};
use super::releases::Architecture;
use super::spelling::Class;

#[derive(Debug)]
pub(super) struct Entry {
    pub(super) kind: EntryKind,
    /// The entry's own `if`, and those of the blocks around it. All must hold.
    pub(super) when: Vec<Condition>,
    pub(super) at: Place,
    pub(super) docs: String,
}

#[derive(Debug)]
pub(super) enum EntryKind {
    Family(Word),
    /// Names the one form that the outline fits or, without an outline, the first that is left.
    Name(Word, Option<Line>),
    /// Merges the form that `Name` would take, or all that fit.
    Merge {
        into: Word,
        takes_all: bool,
        outline: Option<Line>,
    },
    /// Sets the level of one kind of warning, or of all.
    Level(Level, Option<Lint>),
    Opcode(Vec<Word>),
    /// Operands lose two liberties that `ptxas` allows only in some places.
    Strict,
    /// Changes the forms that the condition selects.
    Amend(Amendment),
    /// Applies to the instructions for which the condition holds.
    Rule(Effect),
}

#[derive(Debug)]
pub(super) enum Amendment {
    Rename {
        old: Word,
        new: Word,
    },
    AddModifiers(Vec<Piece>, Standing),
    AddMembers(Definition, Standing),
    /// Marks the form with this name as tolerated.
    TolerateForm(Word),
    Optional(Word),
    Expand {
        old: Word,
        new: Vec<Operand>,
    },
    Inline(Word),
}

/// Whether the docs list what an entry adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    Listed,
    /// It is read only because `ptxas` does not refuse it.
    Tolerated,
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
    Meaning(Meaning),
    Uniform(Word),
    Check(TokenStream),
}

/// An entry that only the view reads. The fields are the arguments of a variant of core's `Meaning`.
#[derive(Clone, Debug, Default)]
pub(super) struct Meaning {
    pub(super) variant: &'static str,
    pub(super) operands: Vec<Word>,
    pub(super) amount: Option<Amount>,
    pub(super) constants: Vec<TokenStream>,
}

#[derive(Clone, Debug)]
pub(super) struct Version {
    /// The major and the minor number.
    pub(super) number: (u32, u32),
    pub(super) at: Place,
}

#[derive(Clone, Debug)]
pub(super) struct Target {
    pub(super) architecture: Architecture,
    pub(super) at: Place,
}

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
    /// The modifier of a class at an index, such as `type[1]`.
    Nth(Class, u8, Place),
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

impl Effect {
    /// Returns the operands that the entry is about. It does nothing in a form that has none of them.
    pub(super) fn operands(&self) -> &[Word] {
        match self {
            Self::Role(operands, _) | Self::Expect(operands, _) => operands,
            Self::Meaning(meaning) => &meaning.operands,
            Self::Access { operand, .. } => std::slice::from_ref(operand),
            _ => &[],
        }
    }

    /// Returns whether both entries say the same kind of thing, so that one may replace the other.
    pub(super) fn is_same_kind(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Meaning(one), Self::Meaning(other)) => one.variant == other.variant,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }

    /// Returns the condition that a `match` or `require` entry asks for.
    pub(super) fn needed(&self) -> Option<&Condition> {
        match self {
            Self::Match(needed) | Self::Require(needed, _) => Some(needed),
            _ => None,
        }
    }
}

impl Condition {
    /// Calls `visit` with this condition and with each one inside it, in the order written.
    pub(super) fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Self)) {
        visit(self);
        match self {
            Self::Not(inner) => inner.walk(visit),
            Self::All(parts) | Self::Any(parts) => parts.iter().for_each(|part| part.walk(visit)),
            _ => {}
        }
    }

    /// Returns the place from the condition's first word to its last.
    pub(super) fn place(&self) -> Option<Place> {
        let mut places: Vec<&Place> = Vec::new();
        self.walk(&mut |part| match part {
            Self::Present(subject) => places.push(subject.place()),
            Self::Named(word) => places.push(&word.at),
            Self::In(subject, values) => {
                places.push(subject.place());
                places.extend(values.iter().map(|value| &value.at));
            }
            Self::Equal(left, right) => places.extend([left.place(), right.place()]),
            Self::Is(operand, kind) => places.extend([&operand.at, &kind.at]),
            Self::Version(Version { at, .. }) | Self::Target(Target { at, .. }) => places.push(at),
            Self::Compare(left, _, right) => {
                places.extend(left.terms().into_iter().chain(right.terms()).flat_map(Amount::place))
            }
            Self::IndependentSamplers | Self::Not(_) | Self::All(_) | Self::Any(_) => {}
        });
        Some(places.first()?.through(places.last()?))
    }
}

impl Subject {
    pub(super) fn place(&self) -> &Place {
        match self {
            Self::Word(Word { at, .. }) | Self::Nth(_, _, at) => at,
        }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => formatter.write_str(&word.text),
            Self::Nth(Class::Shape, ..) => formatter.write_str("shape"),
            Self::Nth(class, index, _) => write!(formatter, "{}[{index}]", class.keyword()),
        }
    }
}

impl Amount {
    /// Returns the amounts in this one that have no others inside.
    pub(super) fn terms(&self) -> Vec<&Self> {
        match self {
            Self::Binary(left, _, right) => {
                let mut terms = left.terms();
                terms.append(&mut right.terms());
                terms
            }
            term => vec![term],
        }
    }

    /// Returns the modifier that a term measures.
    pub(super) fn subject(&self) -> Option<&Subject> {
        match self {
            Self::Digits(subject, _) | Self::Bits(subject) => Some(subject),
            _ => None,
        }
    }

    /// Returns the operand that a term measures.
    pub(super) fn operand(&self) -> Option<&Word> {
        match self {
            Self::Value(operand) | Self::Length(operand) | Self::Width(operand) => Some(operand),
            _ => None,
        }
    }

    fn place(&self) -> Option<&Place> {
        self.subject().map(Subject::place).or(self.operand().map(|operand| &operand.at))
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(formatter, "{number}"),
            Self::Digits(Subject::Nth(Class::Shape, ..), index @ 0..3) => {
                write!(formatter, "shape.{}", ["m", "n", "k"][usize::from(*index)])
            }
            Self::Digits(subject, 0) => write!(formatter, "{subject}"),
            Self::Digits(subject, index) => write!(formatter, "digits({subject}, {index})"),
            Self::Bits(subject) => write!(formatter, "bits({subject})"),
            Self::Value(operand) => formatter.write_str(&operand.text),
            Self::Length(operand) => write!(formatter, "length({})", operand.text),
            Self::Width(operand) => write!(formatter, "bits({})", operand.text),
            Self::Binary(left, Operator::Max, right) => write!(formatter, "max({left}, {right})"),
            Self::Binary(left, Operator::Add, right) => write!(formatter, "{left} + {right}"),
            Self::Binary(left, operator, right) => {
                let sign = if *operator == Operator::Multiply { '*' } else { '/' };
                match **left {
                    Self::Binary(_, Operator::Add, _) => write!(formatter, "({left}) {sign} ")?,
                    _ => write!(formatter, "{left} {sign} ")?,
                }
                match **right {
                    Self::Binary(..) => write!(formatter, "({right})"),
                    _ => write!(formatter, "{right}"),
                }
            }
            Self::Unknown => formatter.write_str("unknown"),
        }
    }
}

impl Relation {
    pub(super) fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::AtLeast => left >= right,
            Self::Greater => left > right,
        }
    }
}
