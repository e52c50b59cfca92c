//! Checking vectors in braces, and vector registers.

use super::fault::{Checked, Fault, fault, wrong_name};
use super::scalar::{constant, named, selection, takes_width, untyped};
use crate::base::diagnostic::Code;
use crate::base::suggest::listed;
use crate::check::context::Context;
use crate::instruction::rules::expected::Expected;
use crate::instruction::rules::kinds::Kinds;
use crate::instruction::view::operand_ref::OperandRef;
use crate::lex::name::Name;
use crate::operand::constant::Constant;
use crate::operand::types::GeneralOperand;
use crate::symbols::symbol::Symbol;
use crate::vocabulary::types::{ScalarType, TypeKind};

fn vector_of(length: i64) -> String {
    format!("a vector of {length} element{}", if length == 1 { "" } else { "s" })
}

#[inline]
pub(super) fn expect_scalar<'o>(expected: &Expected) -> Checked<'o> {
    match expected.length {
        Some(1) | None if expected.kinds.has(Kinds::SCALAR) => Ok(()),
        length => {
            let wanted = length.map_or_else(|| "a vector".to_owned(), vector_of);
            Err(fault(Code::OperandType, format!("must be {wanted}, in braces")))
        }
    }
}

pub(super) fn check_register<'o>(
    name: &'o Name,
    symbol: &Symbol<'_>,
    expected: &Expected,
) -> Checked<'o> {
    let wanted = match expected.length {
        _ if expected.kinds.has(Kinds::PACKED) => {
            let element_bits = symbol.scalar_type().map_or(0, ScalarType::bits);
            if takes_width(element_bits * symbol.lanes(), expected)
                && (symbol.is_register() || expected.kinds.has(Kinds::SPECIAL))
            {
                return Ok(());
            }
            expected.description()
        }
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

/// Returns whether the operand is a vector register whose elements make up one scalar.
#[inline]
pub(super) fn is_packed_register(
    context: &Context<'_>,
    value: OperandRef<'_>,
    expected: &Expected,
) -> bool {
    let name = value
        .as_general()
        .and_then(GeneralOperand::as_name)
        .filter(|_| expected.kinds.has(Kinds::PACKED));
    name.and_then(|name| context.symbols.resolve(name))
        .is_some_and(|it| it.lanes() > 1 && !it.is_variable())
}

/// In a vector, `ptxas` lets integer registers stand for floats of their width.
fn holds_bits_of(type_: ScalarType, expected: &Expected) -> bool {
    let is_float_as_wide = |word: &&str| {
        ScalarType::from_spelling(word)
            .is_some_and(|wanted| is_float(wanted) && wanted.bits() == type_.bits())
    };
    expected.kinds.has(Kinds::MIXED)
        && expected.kinds.has(Kinds::PUNNED)
        && matches!(type_.basic_kind(), Some(TypeKind::Signed | TypeKind::Unsigned))
        && expected.types.iter().any(is_float_as_wide)
}

pub(super) fn check<'o>(
    context: &Context<'_>,
    elements: &'o [GeneralOperand],
    expected: &Expected,
) -> Checked<'o> {
    if expected.kinds.has(Kinds::PACKED) {
        return check_packed(context, elements, expected);
    }
    check_length(elements.len(), expected)?;
    if expected.kinds.has(Kinds::INDEXED) {
        return check_indexed(context, elements, expected);
    }
    match shared_type(context, elements, expected)? {
        Some(_) if hides_width(elements, expected) => Ok(()),
        // A name that is not declared would give the constants their type.
        None if elements.iter().any(|element| element.as_name().is_some()) => Ok(()),
        None if is_mixed_float_bits(elements, expected) => Ok(()),
        Some((name, symbol, type_))
            if !expected.kinds.has(Kinds::declared(type_)) && !holds_bits_of(type_, expected) =>
        {
            Err(wrong_elements(name, &symbol, expected))
        }
        // Beside a register, a constant takes the register's type.
        Some(_) if expected.kinds.has(Kinds::MIXED) && expected.values.is_empty() => Ok(()),
        _ => constants(elements)
            .filter(|value| !holds_bits_of(constant_type(*value), expected))
            .try_for_each(|value| constant(value, expected)),
    }
}

/// Whether a leading constant keeps `ptxas` from checking the width of the registers after it.
///
/// Where registers may be wider than the type, it measures only the first element, and a constant has 64 bits.
fn hides_width(elements: &[GeneralOperand], expected: &Expected) -> bool {
    let is_float_wanted =
        || expected.types.iter().any(|word| ScalarType::from_spelling(word).is_some_and(is_float));
    expected.kinds.has(Kinds::WIDER)
        && match elements.first().and_then(GeneralOperand::as_constant) {
            Some(Constant::F32(_)) | None => false,
            Some(Constant::F64(_)) => is_float_wanted(),
            Some(_) => true,
        }
}

/// Whether a mix of single- and double-precision constants fits. `ptxas` gives it the bit-size type of the last one.
fn is_mixed_float_bits(elements: &[GeneralOperand], expected: &Expected) -> bool {
    let types = || constants(elements).map(constant_type);
    expected.kinds.has(Kinds::MIXED)
        && types().last().is_some_and(|last| {
            types().any(|other| other != last) && takes_width(last.bits(), expected)
        })
}

/// Checks an integer index and what follows it, of which only the width counts.
fn check_indexed<'o>(
    context: &Context<'_>,
    elements: &'o [GeneralOperand],
    expected: &Expected,
) -> Checked<'o> {
    for (position, element) in elements.iter().enumerate() {
        let type_ = match named_element(context, element, expected)? {
            // `ptxas` keeps a predicate in 32 bits.
            Some((.., ScalarType::Pred)) if position > 0 => None,
            Some((name, symbol, type_)) if !takes_width(type_.bits(), expected) => {
                return Err(wrong_elements(name, &symbol, expected));
            }
            Some((.., type_)) => Some(type_),
            None => element.as_constant().map(constant_type),
        };
        if position == 0 && type_.is_some_and(is_float) {
            let complaint = format!("starts with an index, so `{element}` must be an integer");
            return Err(fault(Code::OperandType, complaint));
        }
    }
    Ok(())
}

fn constants(elements: &[GeneralOperand]) -> impl Iterator<Item = Constant> {
    elements.iter().filter_map(GeneralOperand::as_constant)
}

/// Checks elements that share the bits of one scalar between them.
fn check_packed<'o>(
    context: &Context<'_>,
    elements: &'o [GeneralOperand],
    expected: &Expected,
) -> Checked<'o> {
    let count @ (1 | 2 | 4) = u32::try_from(elements.len()).unwrap_or(0) else {
        let complaint = format!("must have 2 or 4 elements, but has {}", elements.len());
        return Err(fault(Code::OperandType, complaint));
    };
    let wanted = || format!("made of elements that add up to {}", listed(&expected.types, "or"));
    if let Some((name, symbol, type_)) = shared_type(context, elements, expected)? {
        if takes_width(type_.bits() * count, expected) {
            return Ok(());
        }
        return Err(wrong_name(Code::OperandType, &wanted(), name, &symbol));
    }
    // An integer is as wide as it needs to be.
    match constants(elements).last().map(constant_type) {
        Some(type_) if is_float(type_) && !takes_width(type_.bits() * count, expected) => {
            Err(fault(Code::OperandType, format!("must be {}", wanted())))
        }
        _ => Ok(()),
    }
}

fn constant_type(value: Constant) -> ScalarType {
    match value {
        Constant::F32(_) => ScalarType::F32,
        Constant::F64(_) => ScalarType::F64,
        _ => ScalarType::S64,
    }
}

fn is_float(type_: ScalarType) -> bool {
    type_.basic_kind() == Some(TypeKind::Float)
}

#[cold]
fn wrong_elements<'o>(name: &'o Name, symbol: &Symbol<'_>, expected: &Expected) -> Box<Fault<'o>> {
    let wanted = format!("made of elements that are each {}", expected.description());
    wrong_name(Code::OperandType, &wanted, name, symbol)
}

/// A name in a vector, with its symbol and the type that it stands for.
type Element<'s, 'o> = (&'o Name, Symbol<'s>, ScalarType);

/// Checks the elements against each other, and returns the first name with the type that all share.
/// That is the bit-size type if their own types differ.
fn shared_type<'s, 'o>(
    context: &Context<'s>,
    elements: &'o [GeneralOperand],
    expected: &Expected,
) -> Checked<'o, Option<Element<'s, 'o>>> {
    if elements.iter().all(|element| matches!(element, GeneralOperand::Sink)) {
        return Err(fault(Code::OperandKind, "needs a register among its elements"));
    }
    let is_mixed = expected.kinds.has(Kinds::MIXED);
    let (mut shared, mut previous): (Option<Element<'s, 'o>>, _) = (None, None);
    for element in elements {
        let named = named_element(context, element, expected)?;
        let own = named.map(|(.., type_)| type_);
        let own = own.or(element.as_constant().map(constant_type));
        if previous.zip(own).is_some_and(|(left, right)| clash(left, right)) {
            let complaint = format!("has `{element}` after an element of another kind of type");
            return Err(fault(Code::OperandType, complaint));
        }
        previous = own;
        let Some((name, symbol, type_)) = named else { continue };
        match &mut shared {
            None => shared = named,
            Some((.., known)) if *known == type_ => {}
            // `ptxas` keeps a predicate in 32 bits.
            Some((.., ScalarType::B32)) if type_ == ScalarType::Pred && is_mixed => {}
            Some((.., known @ ScalarType::Pred)) if type_ == ScalarType::B32 && is_mixed => {
                *known = type_
            }
            Some((.., known)) if known.bits() != type_.bits() => {
                let wanted = format!("made of elements of one width, {} bits", known.bits());
                return Err(wrong_name(Code::OperandType, &wanted, name, &symbol));
            }
            Some((.., known)) if is_mixed => *known = untyped(type_.bits()).unwrap_or(type_),
            Some(_) if expected.kinds.has(Kinds::declared(type_)) => {}
            Some(_) => return Err(wrong_elements(name, &symbol, expected)),
        }
    }
    if let Some((.., known)) = &mut shared
        && is_mixed
        && is_float(*known)
        && constants(elements).any(|value| constant_type(value) != *known)
    {
        *known = untyped(known.bits()).unwrap_or(*known);
    }
    Ok(shared)
}

/// Whether two types cannot be neighbours in a vector. `ptxas` compares only neighbours.
fn clash(left: ScalarType, right: ScalarType) -> bool {
    let group = |type_| (is_float(type_), type_ == ScalarType::F16x2);
    left.kind() != TypeKind::Bits && right.kind() != TypeKind::Bits && group(left) != group(right)
}

/// Checks that an element may stand in a vector. Gives it if it is a declared name.
fn named_element<'s, 'o>(
    context: &Context<'s>,
    element: &'o GeneralOperand,
    expected: &Expected,
) -> Checked<'o, Option<Element<'s, 'o>>> {
    let kinds = expected.kinds;
    let (name, symbol) = match element {
        GeneralOperand::Name(name) => (name, context.resolve(name)),
        GeneralOperand::Selected(selected) => {
            (&selected.name, selection(context, selected, expected)?)
        }
        GeneralOperand::Constant(_) if !expected.is_result => return Ok(None),
        GeneralOperand::Sink if kinds.has(Kinds::SINK) => return Ok(None),
        GeneralOperand::Sink if kinds.has(Kinds::PACKED) && expected.is_result => return Ok(None),
        other => {
            return Err(fault(Code::OperandKind, format!("cannot have `{other}` as an element")));
        }
    };
    let Some(symbol) = symbol else { return Ok(None) };
    let is_scalar = !symbol.is_array() && (symbol.lanes() == 1 || element.as_name().is_none());
    let fits =
        is_scalar && (symbol.is_register() || !expected.is_result) && kinds.has(Kinds::REGISTER);
    let takes = |type_| kinds.has(Kinds::declared(type_));
    match symbol.scalar_type() {
        // Where a predicate may stand for 32 bits, it mixes with them.
        Some(ScalarType::Pred) if fits && takes(ScalarType::Pred) && takes(ScalarType::B32) => {
            Ok(Some((name, symbol, ScalarType::B32)))
        }
        Some(type_) if fits => Ok(Some((name, symbol, type_))),
        _ => {
            let wanted = format!("made of scalars, each {}", expected.description());
            Err(wrong_name(Code::OperandKind, &wanted, name, &symbol))
        }
    }
}

fn check_length<'o>(found: usize, expected: &Expected) -> Checked<'o> {
    let takes_braces = found == 1 && expected.kinds.has(Kinds::BRACES);
    let complaint = match expected.length {
        Some(1) if expected.kinds.has(Kinds::SCALAR) && !takes_braces => {
            format!("must be {}, not a vector", expected.description())
        }
        Some(length) if usize::try_from(length) != Ok(found) => {
            format!("must be {}, but has {found}", vector_of(length))
        }
        None if !found.is_power_of_two() => format!("cannot be a vector of {found} elements"),
        _ => return Ok(()),
    };
    Err(fault(Code::OperandType, complaint))
}
