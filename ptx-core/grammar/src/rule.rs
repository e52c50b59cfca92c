//! The entries of a `where` block, as `ptx_instruction!` emits them.
//!
//! The manual's words are strings here, and the fixed words of `where` are variants. A family's
//! forms share its entries.

use std::any::Any;
use std::panic::RefUnwindSafe;

use self::DeclaredAs::*;
use crate::kinds::Kinds;
use crate::vocabulary::arithmetic::Rounding;
use crate::vocabulary::behavior::{Convergence, Direction, Flow, Role};
use crate::vocabulary::class::Class;
use crate::vocabulary::data_type::DataType;
use crate::vocabulary::memory::{MemoryOrdering, MemoryScope, MemorySpace};
use crate::vocabulary::primitive::Primitive;
use crate::vocabulary::target::{Architecture, Gate, Version};
use crate::vocabulary::types::{ScalarType, StateSpace};

pub type Words = &'static [&'static str];

/// A Rust function that an entry names, in a wrapper of `ptx-core`, which alone knows its signature.
pub type Function = &'static (dyn Any + Sync + RefUnwindSafe);

#[derive(Clone, Copy)]
pub struct Rule {
    pub when: Condition,
    pub effect: Effect,
}

#[derive(Clone, Copy)]
pub enum Effect {
    /// The parser gives text to this form only if the condition holds.
    Match(Condition),
    Require(Condition, Option<&'static str>),
    Forbid(Option<&'static str>),
    Since(Gate),
    /// A kernel may not mix this modifier with one that differs only after the last `::`.
    Uniform(Subject),
    Role(Words, Role),
    Expect(Words, &'static Expectation),
    Access {
        operand: &'static str,
        direction: Direction,
        space: Space,
        bytes: &'static Amount,
    },
    Flow(Flow),
    Meaning(Meaning),
    Check(Function),
    /// What the instruction computes.
    Run(Function),
}

/// What an instruction does, beyond its roles, accesses and flow.
#[derive(Clone, Copy)]
pub enum Meaning {
    /// The instruction does nothing but what its entries say.
    Pure,
    /// The instruction has an effect that no entry describes.
    Impure,
    Barrier,
    Fence,
    /// The instruction waits for asynchronous work: for all of it in the queue, if one is named.
    Wait(Option<&'static str>),
    /// The instruction waits for the queue's committed groups, except this many of the newest.
    WaitGroups(&'static Amount, &'static str),
    /// The instruction's asynchronous work joins the queue.
    Join(&'static str),
    /// The queue's uncommitted work becomes a group.
    Commit(&'static str),
    /// The instruction's barrier gets an arrival once the work in the queue is complete.
    Track(&'static str),
    Carry(Role),
    Together(Convergence),
    Implies(Implied),
    /// The work joins the queue, and the registers of these operands stay in use until a wait covers it.
    Hold(Words, &'static str),
    /// The access or the write through these operands may leave parts out.
    Partial(Words),
    /// These operands point to tensor maps, which the instruction reads.
    TensorMap(Words),
    Align(Words, &'static Amount),
    Order(Words, MemoryOrdering, Option<MemoryScope>),
    /// The first result is this function of these operands.
    Computes(Primitive, Words),
    /// The instruction reaches memory through the asynchronous proxy, or is a fence for that proxy.
    AsyncProxy,
    /// This operand, if present, gives the number of threads that arrive together.
    Counted(&'static str),
    /// The instruction is a fence for the registers of this queue's work, or is work that needs one.
    RegisterFence(&'static str),
    /// An instruction that uses a held register waits for it, so no explicit wait is needed.
    Interlocked,
}

/// A modifier that an instruction acts as if it had.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Implied {
    Rounding(Rounding),
    Ordering(MemoryOrdering),
    Scope(MemoryScope),
    /// `.ftz`
    Flush,
    /// `.sat`
    Saturate,
    /// `.approx`
    Approximate,
    /// `.async`
    Asynchronous,
    /// `.aligned`
    Aligned,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Condition {
    /// The instruction has this modifier.
    Has(&'static str),
    /// The subject has a value.
    Present(Subject),
    In(Subject, Words),
    Same(Subject, Subject),
    /// The operand is present.
    Operand(&'static str),
    /// The operand passes the test.
    Is(&'static str, OperandTest),
    Form(&'static str),
    /// The statement has a guard.
    Guarded,
    /// The statement is in the body of an `.entry`.
    InKernel,
    Version(Version),
    Target(Architecture),
    /// The `.target` has `texmode_independent`.
    IndependentSamplers,
    Compare(&'static Amount, Relation, &'static Amount),
    Not(&'static Condition),
    All(&'static [Condition]),
    Any(&'static [Condition]),
}

/// What `is` asks of an operand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OperandTest {
    Shape(OperandShape),
    /// The operand's first name is declared so.
    Declared(DeclaredAs),
}

/// What the text of an operand shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OperandShape {
    Vector,
    Constant,
    Float,
    Sink,
    Name,
    Negated,
    Selected,
    /// An address without its brackets.
    Bare,
    Element,
    Offset,
}

/// What a declaration makes of a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DeclaredAs {
    Register,
    Variable,
    Array,
    Function,
    Kernel,
    Special,
    KernelParameter,
    FunctionParameter,
    ReturnParameter,
    CallParameter,
    Unified,
    Type(ScalarType),
    Space(StateSpace),
}

/// The operator that compares two amounts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    NotEqual,
    AtLeast,
    Greater,
}

/// An arithmetic operator on two amounts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Division that rounds up.
    Divide,
    Max,
}

/// The memory that an access goes to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Space {
    Fixed(MemorySpace),
    /// That which a modifier names, or generic memory if the modifier is absent.
    Of(Subject),
}

/// Something that stands for one modifier.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    /// The value of a variable, such as `.type`.
    Variable(&'static str),
    /// The modifier of a class at an index, such as `type[1]`.
    Nth(Class, u8),
    Word(&'static str),
}

#[derive(Clone, Copy, PartialEq, Eq)]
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
    Binary(&'static Amount, Operator, &'static Amount),
    Unknown,
}

/// What an operand must be. Without bases it amends what earlier entries said.
#[derive(Default)]
pub struct Expectation {
    pub length: Option<Amount>,
    pub bases: &'static [Base],
    /// What follows `or`.
    pub with: Kinds,
    /// What follows `not`, and what `only` rules out.
    pub without: Kinds,
    /// The first value, last value and step of each range that a constant may lie in.
    pub values: &'static [[i64; 3]],
}

/// One of the types that an operand may have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Base {
    /// The type that a modifier names.
    Of(Subject),
    /// The type of the same kind as the one that a modifier names, and twice its width.
    Double(Subject),
    Fixed(DataType),
    Any,
    Label,
    BranchTargets,
}

impl OperandTest {
    /// The tests that are one fixed word after `is`, each with what passes it.
    pub const WORDS: &[(&str, Self, &str)] = &[
        ("vector", Self::Shape(OperandShape::Vector), "a vector"),
        ("constant", Self::Shape(OperandShape::Constant), "a constant"),
        ("float", Self::Shape(OperandShape::Float), "a float"),
        ("sink", Self::Shape(OperandShape::Sink), "a sink"),
        ("name", Self::Shape(OperandShape::Name), "a name"),
        ("negated", Self::Shape(OperandShape::Negated), "a negated register"),
        ("selected", Self::Shape(OperandShape::Selected), "a register with a selector"),
        ("bare", Self::Shape(OperandShape::Bare), "an address without brackets"),
        ("element", Self::Shape(OperandShape::Element), "an array element"),
        ("offset", Self::Shape(OperandShape::Offset), "a name with an offset"),
        ("register", Self::Declared(Register), "a register"),
        ("variable", Self::Declared(Variable), "a variable"),
        ("array", Self::Declared(Array), "an array"),
        ("function", Self::Declared(Function), "a function"),
        ("kernel", Self::Declared(Kernel), "a kernel"),
        ("special", Self::Declared(Special), "a special register"),
        ("kernel_parameter", Self::Declared(KernelParameter), "a kernel parameter"),
        ("function_parameter", Self::Declared(FunctionParameter), "a function parameter"),
        ("return_parameter", Self::Declared(ReturnParameter), "a return parameter"),
        ("call_parameter", Self::Declared(CallParameter), "a call parameter"),
        ("unified", Self::Declared(Unified), "a `.unified` variable"),
    ];

    /// Returns what passes the test, as a noun phrase with its article.
    pub fn noun(self) -> String {
        match self {
            Self::Declared(Type(type_)) => format!("a `{type_}` name"),
            Self::Declared(DeclaredAs::Space(space)) => format!("a `{space}` name"),
            _ => Self::WORDS.iter().filter(|row| row.1 == self).map(|row| row.2).collect(),
        }
    }
}

impl Amount {
    /// Returns the operands that the amount measures.
    pub fn operands(&self) -> Vec<&'static str> {
        match *self {
            Self::Value(word) | Self::Length(word) | Self::Width(word) => vec![word],
            Self::Binary(left, _, right) => [left.operands(), right.operands()].concat(),
            _ => Vec::new(),
        }
    }
}

impl Condition {
    pub const ALWAYS: Self = Self::All(&[]);

    /// Whether two instructions with the same modifiers can differ in this condition.
    pub fn asks_about_operands(&self) -> bool {
        self.any_atom(&mut |atom| {
            matches!(atom, Self::Operand(_) | Self::Is(..) | Self::Compare(..))
        })
    }

    /// Whether `test` holds for any leaf of this condition.
    pub fn any_atom(&self, test: &mut dyn FnMut(&Self) -> bool) -> bool {
        match self {
            Self::Not(inner) => inner.any_atom(test),
            Self::All(parts) | Self::Any(parts) => parts.iter().any(|part| part.any_atom(test)),
            atom => test(atom),
        }
    }
}
