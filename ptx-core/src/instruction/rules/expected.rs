//! What an operand must be, worked out from a form's `where` entries.

pub(crate) use ptx_grammar::typing::Typing;
use ptx_grammar::typing::width;
use ptx_grammar::vocabulary::behavior::Role;

use super::facts::Facts;
use super::kinds::Kinds;
use super::rule::{Base, Condition};
use crate::instruction::table::{Codes, Form, OperandKind};
use crate::instruction::view::operand_ref::OperandRef;
use crate::vocabulary::data_type::DataType;
use crate::vocabulary::memory::MemorySpace;
use crate::vocabulary::types::{ScalarType, StateSpace, TypeKind};

/// What one operand of one instruction may be.
#[derive(Clone, Debug)]
pub struct Expected {
    pub kinds: Kinds,
    /// The types that a register with an offset may have, whatever their width.
    pub offset_kinds: Kinds,
    /// Whether such a register must also be as wide as one without an offset.
    pub checks_offset_width: bool,
    /// The number of elements, or `None` for any.
    pub length: Option<i64>,
    /// The types, as the `where` entry or the instruction spells them. The list is empty for a
    /// label, and for an operand or an address that may have any type.
    pub types: Vec<&'static str>,
    pub values: &'static [[i64; 3]],
    pub is_result: bool,
    pub space: MemorySpace,
}

/// The types of the registers that can hold the type `wanted`, widths aside.
fn compatible(wanted: &str) -> Kinds {
    use TypeKind::{Bits, Opaque, Predicate, Signed, Unsigned};
    let own = ScalarType::from_spelling(wanted);
    let (kind, is_integer) = (own.and_then(ScalarType::basic_kind), is_integer(wanted));
    Kinds::types(|declared| match (kind, declared.basic_kind()) {
        (Some(Predicate | Opaque), _) | (_, Some(Predicate | Opaque)) => own == Some(declared),
        (Some(Bits), _) | (_, Some(Bits)) => true,
        (Some(Signed | Unsigned), Some(Signed | Unsigned)) => true,
        // `ptxas` takes `.f16x2` wherever it takes an integer.
        _ => own == Some(declared) || (declared == ScalarType::F16x2 && is_integer),
    })
}

/// The types of the registers that, with an offset, can stand for the type `wanted`.
fn compatible_with_offset(wanted: &str) -> Kinds {
    use ScalarType::{F16, F16x2, F32, F64};
    compatible(wanted)
        | match wanted {
            ".f16" | ".f32" | ".f64" => {
                Kinds::declared(F16) | Kinds::declared(F32) | Kinds::declared(F64)
            }
            ".f32x2" | ".pred" => Kinds::declared(F16x2),
            _ => Kinds::empty(),
        }
}

/// Whether a type is one integer, or several packed.
fn is_integer(word: &str) -> bool {
    matches!(word.as_bytes(), [b'.', b's' | b'u', b'0'..=b'9', ..]) && !word.contains('f')
}

/// The type that a word names, unless it is a format that only instructions and arrays have.
fn basic_type(word: &str) -> Option<ScalarType> {
    ScalarType::from_spelling(word).filter(|type_| !type_.is_format())
}

/// The registers and constants that fit one type.
fn fitting(word: &str, allows_wider: bool) -> Kinds {
    let bits = width(word).unwrap_or(0);
    let own = basic_type(word);
    let constants = match own {
        Some(ScalarType::F32 | ScalarType::F64) => Kinds::SINGLE | Kinds::DOUBLE,
        Some(ScalarType::B32) => Kinds::INTEGER | Kinds::SINGLE | Kinds::FUNCTION,
        Some(ScalarType::B64) => Kinds::INTEGER | Kinds::DOUBLE | Kinds::FUNCTION,
        Some(ScalarType::Pred) => Kinds::INTEGER,
        Some(own) if !matches!(own.kind(), TypeKind::Float | TypeKind::Opaque) => {
            Kinds::INTEGER | Kinds::FUNCTION
        }
        _ => Kinds::empty(),
    };
    let has_width =
        |declared: i64| declared == bits || (allows_wider && own.is_some() && declared > bits);
    constants | (compatible(word) - Kinds::types(|declared| !has_width(declared.bits().into())))
}

fn variable_spaces(space: MemorySpace) -> Kinds {
    use StateSpace::{Const, Global, Local, Param, Shared};
    let spaces: &[StateSpace] = match space {
        MemorySpace::Generic => &[Global, Local, Shared],
        MemorySpace::Global => &[Global],
        MemorySpace::Const => &[Const],
        MemorySpace::Local => &[Local],
        MemorySpace::Param => &[Param],
        MemorySpace::Shared | MemorySpace::SharedCluster => &[Shared],
        _ => &[Const, Global, Local, Param, Shared],
    };
    spaces.iter().fold(Kinds::empty(), |kinds, &space| kinds | Kinds::space(space))
}

impl Expected {
    /// Works out the operand in slot `index`. `applies` settles each entry's condition.
    pub(crate) fn new(
        facts: &Facts<'_, '_>,
        index: usize,
        applies: &mut dyn FnMut(&Condition) -> bool,
    ) -> Self {
        let slot = &facts.form.operands[index];
        let is_address = slot.kind == OperandKind::Address;
        let typing = Typing::new(facts, index, applies);
        let Typing { bases, ref types, untyped, length, .. } = typing;
        let stated_kinds = typing.amended(Kinds::empty());
        let allows_wider = stated_kinds.has(Kinds::WIDER);
        let typed = types.iter().fold(untyped, |kinds, word| kinds | fitting(word, allows_wider));
        // `ptxas` is laxer with a type that the modifiers give than with a fixed one.
        let has_given_type = bases.iter().any(|base| matches!(base, Base::Of(_) | Base::Double(_)));
        let lax = Kinds::FUNCTION | Kinds::declared(ScalarType::F16x2).when(*types == [".pred"]);
        let typed = typed | lax.when(has_given_type);
        let space = facts.access(slot.word).map_or(MemorySpace::Unknown, |entry| entry.space);
        let usual = Kinds::REGISTER
            | Kinds::OFFSET
            | Kinds::SCALAR
            | Kinds::VECTOR_REGISTER
            | Kinds::COMPONENT
            | Kinds::MIXED
            | Kinds::PUNNED
            | variable_spaces(space);
        let kinds = if is_address {
            let integers = Kinds::types(|type_| {
                type_.bits() <= 64
                    && !type_.is_format()
                    && matches!(
                        type_.kind(),
                        TypeKind::Bits | TypeKind::Signed | TypeKind::Unsigned
                    )
            });
            let registers = if types.is_empty() {
                integers
            } else {
                typed - Kinds::CONSTANT - Kinds::declared(ScalarType::F16x2)
            };
            usual
                | registers
                | Kinds::ELEMENT
                | Kinds::SPECIAL
                | Kinds::VARIABLE
                | Kinds::INTEGER.when(matches!(space, MemorySpace::Local | MemorySpace::Unknown))
        } else {
            usual | typed | Kinds::SINK.when(slot.follows_pipe || slot.kind == OperandKind::Sink)
        };
        let is_fixed_integer =
            |base: &Base| matches!(base, Base::Fixed(DataType::U32 | DataType::S32));
        let liberties = Kinds::ELEMENT.when(is_address)
            | Kinds::declared(ScalarType::F16x2).when(bases.iter().any(is_fixed_integer));
        let kinds = typing.amended(kinds - liberties.when(facts.form.is_strict));
        let takes_predicate = kinds.has(Kinds::declared(ScalarType::Pred));
        let takes_any_offset =
            has_given_type || *types == [".pred"] || stated_kinds.has(Kinds::OFFSET);
        Self {
            kinds,
            offset_kinds: types
                .iter()
                .fold(Kinds::declared(ScalarType::Pred).when(takes_predicate), |kinds, word| {
                    kinds | compatible_with_offset(word)
                }),
            checks_offset_width: !takes_any_offset,
            length,
            values: typing.values(),
            is_result: facts.role(index) != Role::Read,
            types: typing.types,
            space,
        }
    }

    /// Returns what this address may be when it has no brackets. `ptxas` then takes floats too.
    pub(crate) fn without_brackets(&self) -> Self {
        let (extra, offset_kinds) = if self.types.is_empty() {
            let registers = fitting(".b8", true) - Kinds::INTEGER_CONSTANT;
            (registers | Kinds::FLOAT_CONSTANT, registers)
        } else {
            (Kinds::declared(ScalarType::F64), self.offset_kinds)
        };
        let kinds = (self.kinds | extra) - Kinds::SPECIAL;
        Self { kinds, offset_kinds, checks_offset_width: true, ..self.clone() }
    }

    /// What the operands of a form should be, for tests that make instructions up.
    ///
    /// `guess` settles the conditions that depend on the operands themselves.
    pub fn of_form(
        form: &'static Form,
        codes: Codes,
        is_present: &[bool],
        guess: &mut dyn FnMut() -> bool,
    ) -> Vec<Self> {
        let operand = |index: usize| {
            is_present.get(index).filter(|is_present| **is_present).map(|_| OperandRef::Number(0))
        };
        let mut facts = Facts::new(form, codes, &operand);
        facts.knows_operands = false;
        (0..form.operands.len())
            .map(|index| {
                Self::new(&facts, index, &mut |when| facts.holds(when).unwrap_or_else(&mut *guess))
            })
            .collect()
    }
}
