//! The operands of examples.

use crate::collect::{CollectVec, PushEach};
use crate::evaluate::Instance;
use crate::kinds::Kinds;
use crate::rule::{Amount, DeclaredAs, OperandShape, OperandTest, Subject};
use crate::table::OperandKind;
use crate::typing::Typing;
use crate::vocabulary::class::{Class, type_bits};
use crate::vocabulary::types::ScalarType::{self, *};

/// A longer vector would make no example.
const MAX_ELEMENTS: i64 = 256;

/// The start of the name of a register of each type, as compilers write it.
const BANKS: [(&str, ScalarType); 8] = [
    ("%p", Pred),
    ("%b", B8),
    ("%h", B16),
    ("%r", B32),
    ("%rd", B64),
    ("%q", B128),
    ("%f", F32),
    ("%fd", F64),
];

/// What stands in an operand, or in each of its elements.
#[derive(Clone, Copy)]
pub(super) enum Value {
    /// With the start of its name.
    Register(&'static str, ScalarType),
    Integer(i64),
    Float,
    /// A name and, unless it is a label, what it is declared as.
    Name(&'static str, Option<DeclaredAs>),
}

#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub value: Value,
    /// The number of elements, if it has braces.
    pub length: Option<i64>,
}

fn register(type_: &str, bits: i64) -> Value {
    let exact = BANKS.iter().find(|bank| bank.1.as_str() == type_);
    let wide_enough = || BANKS[1..].iter().find(|bank| i64::from(bank.1.bits()) >= bits);
    let &(prefix, type_) = exact.or_else(wide_enough).unwrap_or(&BANKS[3]);
    Value::Register(prefix, type_)
}

impl Sample {
    /// Returns what an operand of `instance` could be, the most usual first. There is at least one.
    pub fn all_for(instance: &impl Instance, operand: usize) -> Vec<Self> {
        let kind = instance.form().operands[operand].kind;
        let is_address = kind == OperandKind::Address;
        let typing = Typing::new(instance, operand, &mut |when| when.holds(instance) == Some(true));
        let kinds =
            typing.amended(Kinds::REGISTER | Kinds::SCALAR | Kinds::CONSTANT.when(!is_address));
        let type_ =
            typing.types.first().copied().unwrap_or(if is_address { ".b64" } else { ".b32" });
        let bits = type_bits(type_).unwrap_or(32);
        let length = match typing.length {
            None if kind == OperandKind::General && !typing.is_stated() => {
                Amount::Digits(Subject::Nth(Class::Vector, 0), 0).value(instance)
            }
            length => length,
        };
        let length = length.unwrap_or(1).clamp(1, MAX_ELEMENTS);
        let has_braces =
            length > 1 || matches!(kind, OperandKind::Vector(_)) || !kinds.has(Kinds::SCALAR);

        let handle = |name, type_| vec![Value::Name(name, Some(DeclaredAs::Type(type_)))];
        let mut values = match type_ {
            _ if typing.untyped.has(Kinds::LABEL) => vec![Value::Name("L1", None)],
            _ if typing.untyped.has(Kinds::BRANCH_TARGETS) => vec![Value::Name("targets", None)],
            ".texref" => handle("tex0", Texref),
            ".surfref" => handle("surf0", Surfref),
            ".samplerref" => handle("sampler0", Samplerref),
            _ if kinds.has(Kinds::REGISTER) => vec![register(type_, bits)],
            _ => Vec::new(),
        };
        match typing.values() {
            _ if !kinds.has(Kinds::CONSTANT) => {}
            [] if matches!(type_, ".f32" | ".f64") => values.push(Value::Float),
            [] => values.extend([0, 1, 16, 32].map(Value::Integer)),
            ranges => values.push_each(
                ranges.iter().flat_map(|range| [range[0], range[1]]).map(Value::Integer),
            ),
        }
        values.push(Value::Name("gvar", Some(DeclaredAs::Variable)));
        let length = has_braces.then_some(length);
        let mut samples = values.into_iter().map(|value| Self { value, length }).collect_vec();
        if kinds.has(Kinds::PACKED) {
            samples.push(Self { value: register("", bits / 2), length: Some(2) });
        }
        samples
    }

    pub fn measure(self, term: &Amount) -> Option<i64> {
        match (term, self.value) {
            (Amount::Length(_), _) => Some(self.length.unwrap_or(1)),
            (Amount::Value(_), Value::Integer(number)) => Some(number),
            (Amount::Width(_), Value::Register(_, type_)) => Some(type_.bits().into()),
            _ => None,
        }
    }

    /// Answers `a is KIND`.
    pub fn passes(self, test: OperandTest) -> bool {
        use OperandTest::{Declared, Shape};
        match (test, self.value) {
            (Shape(shape), _) if self.length.is_some() => shape == OperandShape::Vector,
            (Shape(shape), Value::Register(..) | Value::Name(..)) => shape == OperandShape::Name,
            (Shape(OperandShape::Constant), _) | (Shape(OperandShape::Float), Value::Float) => true,
            (Declared(what), Value::Register(_, type_)) => {
                [DeclaredAs::Register, DeclaredAs::Type(type_)].contains(&what)
            }
            (Declared(what), Value::Name(_, declared)) => declared == Some(what),
            _ => false,
        }
    }
}
