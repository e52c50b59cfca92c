//! Checking vectors in braces, and vector registers.

use super::Context;
use super::expected::{Expected, Kinds};
use super::operand::{constant, named, selection};
use super::report::{Checked, fault, wrong_name};
use crate::{Code, GeneralOperand, Name, ScalarType, Symbol, TypeKind};

fn vector_of(length: i64) -> String {
    format!("a vector of {length} element{}", if length == 1 { "" } else { "s" })
}

#[inline]
pub(super) fn expect_scalar<'o>(expected: &Expected) -> Checked<'o> {
    match expected.length {
        Some(1) | None if expected.kinds.has(Kinds::SCALAR) => Ok(()),
        length => Err(fault(
            Code::OperandType,
            format!(
                "must be {}, in braces",
                length.map_or_else(|| "a vector".to_owned(), vector_of)
            ),
        )),
    }
}

pub(super) fn check_register<'o>(
    name: &'o Name,
    symbol: &Symbol<'_>,
    expected: &Expected,
) -> Checked<'o> {
    let wanted = match expected.length {
        _ if expected.length.is_none_or(|length| length == i64::from(symbol.lanes()))
            && expected.kinds.has(Kinds::VECTOR_REGISTER) =>
        {
            return if symbol.scalar_type().is_some_and(|type_| holds_bits_of(type_, expected)) {
                Ok(())
            } else {
                named(name, symbol, expected)
            };
        }
        Some(1) if expected.kinds.has(Kinds::SCALAR) => expected.description(),
        Some(length) if expected.kinds.has(Kinds::VECTOR_REGISTER) => vector_of(length),
        _ => "a vector in braces".to_owned(),
    };
    Err(wrong_name(Code::OperandType, &wanted, name, symbol))
}

/// In a vector, `ptxas` lets integer registers stand for floats of their width.
fn holds_bits_of(type_: ScalarType, expected: &Expected) -> bool {
    let is_float = |word: &&str| {
        ScalarType::from_spelling(word)
            .is_some_and(|wanted| wanted.kind() == TypeKind::Float && wanted.bits() == type_.bits())
    };
    expected.kinds.has(Kinds::MIXED)
        && expected.kinds.has(Kinds::PUNNED)
        && matches!(type_.kind(), TypeKind::Signed | TypeKind::Unsigned)
        && expected.types.iter().any(is_float)
}

fn untyped(bits: u32) -> Option<ScalarType> {
    ScalarType::ALL
        .iter()
        .copied()
        .find(|type_| type_.kind() == TypeKind::Bits && type_.bits() == bits)
}

pub(super) fn check<'o>(
    context: &mut Context<'_>,
    elements: &'o [GeneralOperand],
    expected: &Expected,
) -> Checked<'o> {
    check_length(elements.len(), expected)?;
    // The first register, and the type that all share: bits, if theirs differ.
    let mut shared: Option<(&Name, Symbol<'_>, ScalarType)> = None;
    let (mut constants, mut is_complete) = (Vec::new(), true);
    for element in elements {
        let (name, symbol) = match element {
            GeneralOperand::Name(name) => (name, context.resolve(name)),
            GeneralOperand::Selected(selected) => {
                (&selected.name, selection(context, selected, expected)?)
            }
            GeneralOperand::Constant(value) if !expected.is_result => {
                constants.push(*value);
                continue;
            }
            GeneralOperand::Sink if expected.is_result && expected.kinds.has(Kinds::SINK) => {
                continue;
            }
            other => {
                return Err(fault(
                    Code::OperandKind,
                    format!("cannot have `{other}` as an element"),
                ));
            }
        };
        let Some(symbol) = symbol else {
            is_complete = false;
            continue;
        };
        let is_scalar = !symbol.is_array() && (symbol.lanes() == 1 || element.as_name().is_none());
        let Some(type_) = symbol.scalar_type().filter(|_| {
            is_scalar
                && (symbol.is_register() || !expected.is_result)
                && expected.kinds.has(Kinds::REGISTER)
        }) else {
            return Err(wrong_name(
                Code::OperandKind,
                &format!("made of scalars, each {}", expected.description()),
                name,
                &symbol,
            ));
        };
        match &mut shared {
            None => shared = Some((name, symbol, type_)),
            Some((.., known)) if *known == type_ => {}
            Some((.., known)) if known.bits() != type_.bits() => {
                return Err(wrong_name(
                    Code::OperandType,
                    &format!("made of elements of one width, {} bits", known.bits()),
                    name,
                    &symbol,
                ));
            }
            Some((.., known)) if expected.kinds.has(Kinds::MIXED) => {
                *known = untyped(type_.bits()).unwrap_or(type_)
            }
            Some(_) if expected.kinds.has(Kinds::declared(type_)) => {}
            Some(_) => {
                return Err(wrong_name(
                    Code::OperandType,
                    &format!("made of elements that are each {}", expected.description()),
                    name,
                    &symbol,
                ));
            }
        }
    }
    match shared {
        Some((name, symbol, type_))
            if !expected.kinds.has(Kinds::declared(type_)) && !holds_bits_of(type_, expected) =>
        {
            Err(wrong_name(
                Code::OperandType,
                &format!("made of elements that are each {}", expected.description()),
                name,
                &symbol,
            ))
        }
        // Beside a register, a constant takes the register's type.
        Some(_) if expected.kinds.has(Kinds::MIXED) && expected.values.is_empty() => Ok(()),
        None if is_complete && constants.is_empty() => {
            Err(fault(Code::OperandKind, "needs a register among its elements".to_owned()))
        }
        _ => constants.into_iter().try_for_each(|value| constant(value, expected)),
    }
}

fn check_length<'o>(found: usize, expected: &Expected) -> Checked<'o> {
    match expected.length {
        Some(1)
            if expected.kinds.has(Kinds::SCALAR)
                && !(found == 1 && expected.kinds.has(Kinds::BRACES)) =>
        {
            Err(fault(
                Code::OperandType,
                format!("must be {}, not a vector", expected.description()),
            ))
        }
        Some(length) if usize::try_from(length) != Ok(found) => {
            Err(fault(Code::OperandType, format!("must be {}, but has {found}", vector_of(length))))
        }
        _ => Ok(()),
    }
}
