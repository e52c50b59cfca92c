//! Checking one name or constant against what its form expects.

use super::fault::{Advice, Checked, Fault, fault, wrong_name};
use crate::base::diagnostic::Code;
use crate::base::suggest::{listed, quoted};
use crate::check::context::Context;
use crate::instruction::rules::expected::Expected;
use crate::instruction::rules::kinds::Kinds;
use crate::lex::name::Name;
use crate::operand::constant::Constant;
use crate::operand::types::Selected;
use crate::symbols::symbol::{Symbol, SymbolKind};
use crate::vocabulary::special_register::SpecialRegister;
use crate::vocabulary::types::{ScalarType, StateSpace, TypeKind};

/// Checks a name, or a component of one.
#[inline]
pub(super) fn named<'o>(name: &'o Name, symbol: &Symbol<'_>, expected: &Expected) -> Checked<'o> {
    let (kinds, is_source) = (expected.kinds, !expected.is_result);
    let has_type = symbol.scalar_type().is_some_and(|type_| kinds.has(Kinds::declared(type_)));
    let (is_right_kind, is_right_type) = match (symbol.space(), symbol.kind()) {
        (Some(StateSpace::Reg), _) => (kinds.has(Kinds::REGISTER), has_type),
        (Some(StateSpace::Sreg), _) => {
            (is_source && kinds.has(Kinds::SPECIAL), has_type || is_narrow_read(symbol, expected))
        }
        (Some(_), _) if is_opaque(symbol) && has_type => (is_source, true),
        (Some(_), _) if is_source && kinds.has(Kinds::VARIABLE) && symbol.is_call_parameter() => {
            return Err(wrong_name(Code::OperandKind, "a name that has an address", name, symbol));
        }
        (Some(space), _)
            if is_source
                && kinds.has(Kinds::VARIABLE)
                && !kinds.has(Kinds::space(space))
                && !is_opaque(symbol) =>
        {
            return Err(wrong_space(name, symbol, expected));
        }
        (Some(_), _) => {
            (is_source && kinds.has(Kinds::VARIABLE), takes_address(expected) && !is_opaque(symbol))
        }
        (None, SymbolKind::Function | SymbolKind::Kernel) => {
            (is_source && kinds.has(Kinds::FUNCTION), true)
        }
        (None, SymbolKind::Label) => (kinds.has(Kinds::LABEL), true),
        (None, kind) => {
            (kind == SymbolKind::BranchTargets && kinds.has(Kinds::BRANCH_TARGETS), true)
        }
    };
    if is_right_kind && is_right_type {
        return Ok(());
    }
    let code = if is_right_kind { Code::OperandType } else { Code::OperandKind };
    let mut fault = wrong_name(code, &expected.description(), name, symbol);
    if !is_right_kind
        && is_source
        && kinds.has(Kinds::REGISTER)
        && symbol.space() == Some(StateSpace::Sreg)
    {
        fault.complaint = format!("cannot be the special register {}", quoted(name.as_str()));
        fault.advice = Some(Advice::Text("copy it to a register with `mov` first"));
    }
    Err(fault)
}

pub(super) fn is_opaque(symbol: &Symbol<'_>) -> bool {
    symbol.space() == Some(StateSpace::Tex)
        || symbol.scalar_type().is_some_and(|type_| type_.kind() == TypeKind::Opaque)
}

/// Whether the operand takes a variable's address, which counts as an integer of any width.
pub(super) fn takes_address(expected: &Expected) -> bool {
    expected.offset_kinds.has(Kinds::declared(ScalarType::U32))
}

fn is_narrow_read(symbol: &Symbol<'_>, expected: &Expected) -> bool {
    let is_readable = |type_: ScalarType| {
        symbol.special_register().is_some_and(|register| register.is_readable_as(type_.bits()))
    };
    [ScalarType::U16, ScalarType::U32].into_iter().any(|type_| {
        symbol.scalar_type().is_some_and(|own| own.kind() == TypeKind::Unsigned)
            && is_readable(type_)
            && expected.kinds.has(Kinds::declared(type_))
    })
}

pub(super) fn untyped(bits: u32) -> Option<ScalarType> {
    ScalarType::ALL
        .iter()
        .copied()
        .find(|type_| type_.kind() == TypeKind::Bits && type_.bits() == bits)
}

pub(super) fn takes_width(bits: u32, expected: &Expected) -> bool {
    untyped(bits).is_some_and(|type_| expected.kinds.has(Kinds::declared(type_)))
}

pub(super) fn offset<'o>(name: &'o Name, symbol: &Symbol<'_>, expected: &Expected) -> Checked<'o> {
    let fits = match (symbol.space(), symbol.scalar_type()) {
        (Some(space), _)
            if symbol.is_variable()
                && expected.kinds.has(Kinds::VARIABLE)
                && !expected.kinds.has(Kinds::space(space))
                && !is_opaque(symbol) =>
        {
            return Err(wrong_space(name, symbol, expected));
        }
        (Some(StateSpace::Reg | StateSpace::Sreg), Some(type_)) => {
            expected.kinds.has(Kinds::REGISTER)
                && (symbol.lanes() == 1
                    || expected.length != Some(1)
                    || expected.kinds.has(Kinds::PACKED))
                && expected.offset_kinds.has(Kinds::declared(type_))
                && (!expected.checks_offset_width
                    || type_ == ScalarType::Pred
                    || takes_width(type_.bits(), expected))
        }
        (Some(_), _) => {
            expected.kinds.has(Kinds::REGISTER | Kinds::VARIABLE) && takes_address(expected)
        }
        (None, _) => {
            matches!(symbol.kind(), SymbolKind::Function | SymbolKind::Kernel)
                && (takes_address(expected) || expected.kinds.has(Kinds::FUNCTION))
        }
    };
    if fits {
        Ok(())
    } else {
        Err(wrong_name(Code::OperandType, &expected.description(), name, symbol))
    }
}

/// Checks the selector of `%v.x` or `%r.b0`, and gives the register's symbol.
pub(super) fn selection<'s, 'o>(
    context: &Context<'s>,
    selected: &'o Selected,
    expected: &Expected,
) -> Checked<'o, Option<Symbol<'s>>> {
    let Some(symbol) = context.resolve(&selected.name) else { return Ok(None) };
    let selector = || quoted(selected.selector.as_str());
    let is_component = selected.component().is_some();
    if !expected.kinds.has(if is_component { Kinds::COMPONENT } else { Kinds::LANES }) {
        return Err(fault(Code::OperandKind, format!("takes no selector such as {}", selector())));
    }
    if is_component != (symbol.lanes() > 1) {
        let wanted =
            format!("a {} to have {}", if is_component { "vector" } else { "scalar" }, selector());
        let mut fault = wrong_name(Code::OperandType, &wanted, &selected.name, &symbol);
        if symbol.is_register() && SpecialRegister::from_name(selected.name.as_str()).is_some() {
            fault.advice =
                Some(Advice::Text("this declaration hides the special register: rename it"));
        }
        return Err(fault);
    }
    Ok(Some(symbol))
}

#[inline]
pub(super) fn constant<'o>(value: Constant, expected: &Expected) -> Checked<'o> {
    let (kind, found) = match value {
        Constant::F32(_) => (Kinds::SINGLE, "a single-precision constant"),
        Constant::F64(_) => (Kinds::DOUBLE, "a double-precision constant"),
        _ => (Kinds::INTEGER, "an integer"),
    };
    if !expected.kinds.has(kind) {
        let mut fault =
            fault(Code::OperandType, format!("must be {}, not {found}", expected.description()));
        if let Some(integer) = value.as_i64().filter(|_| expected.kinds.has(Kinds::DOUBLE)) {
            let bits = if expected.types.contains(&".f64") { 64 } else { 32 };
            fault.advice = Some(Advice::Float { integer, bits });
        }
        return Err(fault);
    }
    let Some(number) = value.as_i64().filter(|_| !expected.values.is_empty()) else {
        return Ok(());
    };
    if expected.values.iter().any(|&[first, last, step]| {
        (first..=last).contains(&number) && number.abs_diff(first) % step.unsigned_abs() == 0
    }) {
        return Ok(());
    }
    let ranges = expected.values.iter().map(|&[first, last, step]| match step {
        _ if first == last => first.to_string(),
        1 => format!("from {first} to {last}"),
        _ => format!("from {first} to {last} in steps of {step}"),
    });
    Err(fault(
        Code::OperandRange,
        format!("must be {}, not {number}", ranges.collect::<Vec<_>>().join(" or ")),
    ))
}

/// Checks the name that an address is based on.
#[inline]
pub(super) fn check_base<'o>(
    name: &'o Name,
    symbol: &Symbol<'_>,
    expected: &Expected,
) -> Checked<'o> {
    let kinds = expected.kinds;
    let has_type = symbol.scalar_type().is_some_and(|type_| kinds.has(Kinds::declared(type_)));
    let fits = match symbol.space() {
        Some(StateSpace::Reg) => kinds.has(Kinds::REGISTER) && has_type && symbol.lanes() == 1,
        Some(StateSpace::Sreg) => kinds.has(Kinds::SPECIAL) && has_type && symbol.lanes() == 1,
        Some(_) if is_opaque(symbol) => has_type,
        Some(space) if kinds.has(Kinds::VARIABLE) && !kinds.has(Kinds::space(space)) => {
            return Err(wrong_space(name, symbol, expected));
        }
        Some(_) => kinds.has(Kinds::VARIABLE),
        None => false,
    };
    if fits {
        return Ok(());
    }
    let wanted = if expected.types.is_empty() {
        "an integer register of at most 64 bits, or a variable".to_owned()
    } else {
        expected.description()
    };
    Err(wrong_name(Code::OperandType, &format!("based on {wanted}"), name, symbol))
}

#[cold]
fn wrong_space<'o>(name: &'o Name, symbol: &Symbol<'_>, expected: &Expected) -> Box<Fault<'o>> {
    let spaces: Vec<&str> = StateSpace::ALL
        .iter()
        .filter(|space| expected.kinds.has(Kinds::space(**space)))
        .map(|space| space.as_str())
        .collect();
    let wanted = if spaces.is_empty() {
        "a register".to_owned()
    } else {
        format!("in {} memory", listed(&spaces, "or"))
    };
    wrong_name(Code::WrongStateSpace, &wanted, name, symbol)
}
