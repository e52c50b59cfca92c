//! Checking an operand against what its form expects.

use super::report::{Advice, Checked, Site, fault, wrong_name};
use super::{address, vector};
use crate::base::diagnostic::Code;
use crate::base::suggest::quoted;
use crate::check::context::Context;
use crate::instruction::rules::expected::Expected;
use crate::instruction::rules::kinds::Kinds;
use crate::instruction::table::OperandKind;
use crate::instruction::view::OperandRef;
use crate::lex::name::Name;
use crate::operand::constant::Constant;
use crate::operand::types::{GeneralOperand, Selected};
use crate::symbols::symbol::{Symbol, SymbolKind};
use crate::vocabulary::special_register::SpecialRegister;
use crate::vocabulary::types::{ScalarType, StateSpace, TypeKind};

#[inline]
pub(super) fn check(
    context: &mut Context<'_>,
    site: Site<'_>,
    index: usize,
    value: OperandRef<'_>,
    expected: &Expected,
) {
    let outcome = match value {
        OperandRef::Address(value) => address::check(context, value, expected),
        OperandRef::General(GeneralOperand::Negated(inner))
            if site.form.operands[index].kind == OperandKind::Signed =>
        {
            general(context, inner, expected)
        }
        OperandRef::General(operand) => general(context, operand, expected),
        OperandRef::List(items) => {
            items.iter().try_for_each(|item| general(context, item, expected))
        }
        OperandRef::Number(_) => Ok(()),
    };
    if let Err(fault) = outcome {
        site.report_fault(context, index, &fault);
    }
}

pub(super) fn is_variable(symbol: &Symbol<'_>) -> bool {
    !matches!(symbol.space(), None | Some(StateSpace::Reg | StateSpace::Sreg))
}

/// Whether a name is a `.param` variable that a body declares for a call.
pub(super) fn is_call_parameter(symbol: &Symbol<'_>) -> bool {
    symbol.kind() == SymbolKind::Variable && symbol.space() == Some(StateSpace::Param)
}

#[inline]
pub(super) fn general<'o>(
    context: &mut Context<'_>,
    operand: &'o GeneralOperand,
    expected: &Expected,
) -> Checked<'o> {
    if expected.kinds.has(Kinds::ANY) {
        operand.for_each_name(&mut |name| _ = context.resolve(name));
        return Ok(());
    }
    match operand {
        GeneralOperand::Name(name) => match context.resolve(name) {
            Some(symbol) if symbol.lanes() > 1 && !is_variable(&symbol) => {
                vector::check_register(name, &symbol, expected)
            }
            Some(symbol) => {
                vector::expect_scalar(expected).and_then(|()| named(name, &symbol, expected))
            }
            None => Ok(()),
        },
        GeneralOperand::Vector(elements) => vector::check(context, elements, expected),
        GeneralOperand::Sink
            if expected.is_result
                && expected.kinds.has(Kinds::SINK)
                && expected.length.is_none_or(|length| length == 1) =>
        {
            Ok(())
        }
        other => vector::expect_scalar(expected).and_then(|()| unnamed(context, other, expected)),
    }
}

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
        (Some(_), _) if is_source && kinds.has(Kinds::VARIABLE) && is_call_parameter(symbol) => {
            return Err(wrong_name(Code::OperandKind, "a name that has an address", name, symbol));
        }
        (Some(space), _)
            if is_source
                && kinds.has(Kinds::VARIABLE)
                && !kinds.has(Kinds::space(space))
                && !is_opaque(symbol) =>
        {
            return Err(address::wrong_space(name, symbol, expected));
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

/// Whether an integer of any width will do, as the address of a variable is.
fn takes_address(expected: &Expected) -> bool {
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

fn unnamed<'o>(
    context: &mut Context<'_>,
    operand: &'o GeneralOperand,
    expected: &Expected,
) -> Checked<'o> {
    let (kinds, is_source) = (expected.kinds, !expected.is_result);
    let refuse = |found: &str| {
        Err(fault(Code::OperandKind, format!("must be {}, not {found}", expected.description())))
    };
    match operand {
        GeneralOperand::Constant(value) if is_source => constant(*value, expected),
        GeneralOperand::Constant(_) => refuse("a constant"),
        GeneralOperand::Selected(selected) => match selection(context, selected, expected)? {
            Some(symbol) => named(&selected.name, &symbol, expected),
            None => Ok(()),
        },
        GeneralOperand::Offset(sum) if is_source && kinds.has(Kinds::OFFSET) => {
            match context.resolve(&sum.base) {
                Some(symbol) => offset(&sum.base, &symbol, expected),
                None => Ok(()),
            }
        }
        GeneralOperand::Offset(_) => refuse("a name with an offset"),
        GeneralOperand::Element(element)
            if is_source && kinds.has(Kinds::VARIABLE) && takes_address(expected) =>
        {
            address::check_element(context, element, expected)
        }
        GeneralOperand::Element(_) => refuse("an array element"),
        GeneralOperand::Not(name) if is_source && kinds.has(Kinds::declared(ScalarType::Pred)) => {
            match context.resolve(name) {
                Some(symbol) if symbol.scalar_type() != Some(ScalarType::Pred) => Err(wrong_name(
                    Code::OperandType,
                    "a `.pred` register after `!`",
                    name,
                    &symbol,
                )),
                Some(symbol) => named(name, &symbol, expected),
                None => Ok(()),
            }
        }
        GeneralOperand::Not(_) => refuse("a negated predicate"),
        GeneralOperand::Negated(_) => refuse("a negated register"),
        GeneralOperand::Sink => refuse("the sink `_`"),
        GeneralOperand::Name(_) | GeneralOperand::Vector(_) => refuse("a vector inside a vector"),
    }
}

fn offset<'o>(name: &'o Name, symbol: &Symbol<'_>, expected: &Expected) -> Checked<'o> {
    let fits = match (symbol.space(), symbol.scalar_type()) {
        (Some(space), _)
            if is_variable(symbol)
                && expected.kinds.has(Kinds::VARIABLE)
                && !expected.kinds.has(Kinds::space(space))
                && !is_opaque(symbol) =>
        {
            return Err(address::wrong_space(name, symbol, expected));
        }
        (Some(StateSpace::Reg | StateSpace::Sreg), Some(type_)) => {
            expected.kinds.has(Kinds::REGISTER)
                && (symbol.lanes() == 1
                    || expected.length != Some(1)
                    || expected.kinds.has(Kinds::PACKED))
                && expected.offset_kinds.has(Kinds::declared(type_))
                && (!expected.checks_offset_width
                    || type_ == ScalarType::Pred
                    || vector::takes_width(type_.bits(), expected))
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
    context: &mut Context<'s>,
    selected: &'o Selected,
    expected: &Expected,
) -> Result<Option<Symbol<'s>>, Box<super::report::Fault<'o>>> {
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
