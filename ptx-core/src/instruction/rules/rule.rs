//! The entries of a `where` block, as `ptx_instruction!` emits them.
//!
//! They keep the manual's words, and a family's forms share them.

use super::violation::Violation;
use crate::instruction::view::InstructionView;
use crate::instruction::view::effects::{Direction, Flow, Role};
use crate::vocabulary::class::Class;
use crate::vocabulary::target::{Architecture, Gate, Version};

type Words = &'static [&'static str];

pub struct Rule {
    pub when: Condition,
    pub effect: Effect,
}

pub enum Effect {
    /// The parser gives text to this form only if the condition holds.
    Match(Condition),
    Require(Condition, Option<&'static str>),
    Forbid(Option<&'static str>),
    Since(Gate),
    /// A function keeps to one of the modifiers that differ from this only after the last `::`.
    Uniform(Subject),
    Role(Words, Role),
    Expect(Words, &'static Expectation),
    /// Without a direction, the operand is an address that is not accessed.
    Access {
        operand: &'static str,
        direction: Option<Direction>,
        space: Subject,
        bytes: &'static Amount,
    },
    Flow(Flow),
    Check(fn(InstructionView<'_>) -> Result<(), Violation>),
}

#[derive(Clone, Copy)]
pub enum Condition {
    /// The instruction has this modifier.
    Has(&'static str),
    /// The subject has a value.
    Present(Subject),
    In(Subject, Words),
    Same(Subject, Subject),
    /// The operand is present.
    Operand(&'static str),
    /// The operand has this shape, or is declared so.
    Is(&'static str, &'static str),
    Form(&'static str),
    /// The statement has a guard.
    Guarded,
    /// The statement is in the body of an `.entry`.
    InKernel,
    Version(Version),
    Target(Architecture),
    /// The `.target` has `texmode_independent`.
    IndependentSamplers,
    /// The left amount is below, equal to or above the right one, as the flags allow.
    Compare(&'static Amount, [bool; 3], &'static Amount),
    Not(&'static Condition),
    All(&'static [Condition]),
    Any(&'static [Condition]),
}

/// Something that stands for one modifier.
#[derive(Clone, Copy)]
pub enum Subject {
    /// The value of a variable, such as `.type`.
    Variable(&'static str),
    /// The modifier of a class at an index, such as `type[1]`.
    Nth(Class, u8),
    Word(&'static str),
}

pub enum Amount {
    Number(i64),
    /// One of the numbers in a modifier, as the 4 in `.v4`. It is 1 if there is no modifier.
    Digits(Subject, u8),
    Bits(Subject),
    /// The value of a constant operand.
    Value(&'static str),
    /// The number of an operand's elements.
    Length(&'static str),
    /// The declared width of an operand's register.
    Width(&'static str),
    /// `+`, `*`, `/`, which rounds up, or `>` for the greater.
    Binary(&'static Amount, char, &'static Amount),
    Unknown,
}

/// What an operand must be. Without bases it amends what earlier entries said.
pub struct Expectation {
    pub length: Option<Amount>,
    pub bases: &'static [Base],
    pub with: Words,
    pub without: Words,
    /// The first value, last value and step of each range that a constant may lie in.
    pub values: &'static [[i64; 3]],
}

#[derive(Clone, Copy)]
pub enum Base {
    /// A type, or a word such as `label`.
    Type(Subject),
    /// The integer type of twice the width.
    Double(Subject),
}

impl Expectation {
    /// What the macro leaves out, since each `&[]` that it wrote would be a constant to compile.
    pub const NONE: Self = Self { length: None, bases: &[], with: &[], without: &[], values: &[] };
}

impl Condition {
    pub const ALWAYS: Self = Self::All(&[]);

    /// Whether `test` holds for any condition in this one that has no others inside.
    pub(crate) fn any_atom(&self, test: &mut dyn FnMut(&Self) -> bool) -> bool {
        match self {
            Self::Not(inner) => inner.any_atom(test),
            Self::All(parts) | Self::Any(parts) => parts.iter().any(|part| part.any_atom(test)),
            atom => test(atom),
        }
    }
}
