//! The operands of a call, against the signature of what it calls.

use super::target_lists::TargetLists;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Span;
use crate::base::suggest::quoted;
use crate::check::context::Context;
use crate::check::names::misuse;
use crate::instruction::view::control::Call;
use crate::instruction::view::operand_ref::OperandRef;
use crate::instruction::view::parts::InstructionView;
use crate::lex::name::Name;
use crate::operand::constant::Constant;
use crate::operand::types::GeneralOperand;
use crate::symbols::symbol::{Declaration, Symbol, SymbolKind};
use crate::tree::function::{Parameter, Signature};
use crate::tree::storage::Storage;
use crate::vocabulary::releases::gate;
use crate::vocabulary::types::{ScalarType, StateSpace, TypeKind};

/// What a function or a `.callprototype` takes and returns.
#[derive(Clone, Copy)]
struct Interface<'a> {
    name: &'a Name,
    returns: &'a [Parameter],
    parameters: &'a [Parameter],
    span: Span,
}

impl<'a> From<&'a Signature> for Interface<'a> {
    fn from(Signature { name, returns, parameters, name_span, .. }: &'a Signature) -> Self {
        Self { name, returns, parameters, span: *name_span }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Result,
    Argument,
}

/// What a call passes or receives.
#[derive(Clone, Copy)]
enum Value<'a> {
    Stored(Storage<'a>, Span),
    Constant(Constant),
    /// A sink, or something already reported.
    Anything,
}

/// Checks every operand of the call that is the current statement.
pub(super) fn check_call<'a>(
    context: &Context<'a>,
    lists: &TargetLists<'a>,
    call: &Call<'_>,
    view: InstructionView<'_>,
) {
    let interfaces = interfaces(context, lists, call).unwrap_or_default();
    let is_list = |value: &OperandRef<'_>| matches!(value, OperandRef::List(_));
    let has_argument_list = view.values().skip_while(is_list).any(|value| is_list(&value));
    for (side, operands) in [(Side::Result, call.results), (Side::Argument, call.arguments)] {
        let list = List { call, side, has_argument_list };
        let values = operands.iter().enumerate();
        let values: Vec<_> =
            values.map(|(index, operand)| list.value(context, index, operand)).collect();
        // The other functions of a list would mostly repeat the complaints about the first.
        for &interface in &interfaces {
            if !list.agrees(context, &values, interface) {
                break;
            }
        }
    }
}

/// Checks the callee and the prototype, and finds what the call may reach.
fn interfaces<'a>(
    context: &Context<'a>,
    lists: &TargetLists<'a>,
    call: &Call<'_>,
) -> Option<Vec<Interface<'a>>> {
    let (name, callee) = named(context, call.callee, "a function or a register")?;
    let is_address = callee.is_register()
        && callee.lanes() == 1
        && callee.scalar_type().is_some_and(|type_| {
            matches!(type_.bits(), 32 | 64)
                && type_.basic_kind().is_some_and(|kind| kind != TypeKind::Float)
        });
    let (message, help) = match (callee.declaration(), call.prototype) {
        (Declaration::Function(signature), None) if !signature.is_kernel() => {
            return Some(vec![signature.into()]);
        }
        (Declaration::Function(signature), Some(_)) if !signature.is_kernel() => (
            "a call of a function by name takes no prototype",
            "arguments go in parentheses: `call f, (a, b);`",
        ),
        (_, Some(prototype)) if is_address => {
            context.require(gate!(2, 1, sm 20), || {
                (context.find(name.as_str()), "an indirect call".into())
            });
            return indirect_interfaces(context, lists, prototype);
        }
        (_, None) if is_address => (
            "a call through a register needs a prototype",
            "end it with the label of a `.callprototype` or `.calltargets`",
        ),
        _ => {
            let expected = "a `.func`, or an integer register of 32 or 64 bits";
            context.report_misuse(Code::OperandKind, name, callee, expected);
            return None;
        }
    };
    let error = Diagnostic::error(Code::CallMismatch, context.find(name.as_str()), message);
    context.report(error.with_help(help));
    None
}

fn indirect_interfaces<'a>(
    context: &Context<'a>,
    lists: &TargetLists<'a>,
    prototype: &GeneralOperand,
) -> Option<Vec<Interface<'a>>> {
    let expected =
        "a `.callprototype`, a `.calltargets` list or an array that starts with a function";
    let (name, symbol) = named(context, prototype, expected)?;
    if let Declaration::CallPrototype(prototype) = symbol.declaration() {
        return Some(vec![Interface {
            name: &prototype.label,
            returns: &prototype.returns,
            parameters: &prototype.parameters,
            span: prototype.span,
        }]);
    }
    let callees = lists.callees.get(&symbol.id());
    // The table's first function may be in the text that did not parse.
    if callees.is_none() && !(symbol.is_array() && context.has_syntax_errors()) {
        context.report_misuse(Code::OperandKind, name, symbol, expected);
    }
    Some(callees?.iter().map(|&signature| signature.into()).collect())
}

/// Resolves an operand that must be a name and nothing more.
fn named<'a, 'o>(
    context: &Context<'a>,
    operand: &'o GeneralOperand,
    expected: &str,
) -> Option<(&'o Name, Symbol<'a>)> {
    let Some(name) = operand.as_name() else {
        let message = format!("expected {expected}, found {}", quoted(&operand.to_string()));
        context.error(Code::OperandKind, context.statement, message);
        return None;
    };
    Some((name, context.resolve(name)?))
}

/// The results or the arguments of a call.
struct List<'c> {
    call: &'c Call<'c>,
    side: Side,
    /// Whether the call has parentheses for arguments, even empty ones.
    has_argument_list: bool,
}

impl List<'_> {
    /// The text of element `index`, or failing that of the callee.
    fn place(&self, context: &Context<'_>, index: usize) -> Span {
        let statement = context.statement;
        let callee =
            self.call.callee.as_name().map_or(statement, |name| context.find(name.as_str()));
        let text = match self.side {
            Side::Result => Span::new(statement.start(), callee.start()),
            Side::Argument => Span::new(callee.end(), statement.end()),
        };
        context.locator(text).element(index).unwrap_or(callee)
    }

    fn value<'a>(
        &self,
        context: &Context<'a>,
        index: usize,
        operand: &GeneralOperand,
    ) -> Value<'a> {
        let expected = match self.side {
            Side::Result => "a register, a `.param` variable or `_`",
            Side::Argument => "a register, a `.param` variable or a constant",
        };
        let name = match operand {
            GeneralOperand::Name(name) => name,
            GeneralOperand::Constant(constant) if self.side == Side::Argument => {
                return Value::Constant(*constant);
            }
            GeneralOperand::Sink if self.side == Side::Result => return Value::Anything,
            _ => {
                let message =
                    format!("expected {expected}, found {}", quoted(&operand.to_string()));
                context.error(Code::OperandKind, self.place(context, index), message);
                return Value::Anything;
            }
        };
        let Some(symbol) = context.resolve(name) else {
            return Value::Anything;
        };
        let storage = match (symbol.declaration(), symbol.space()) {
            (
                Declaration::Variable(variable, declarator),
                Some(StateSpace::Reg | StateSpace::Param),
            ) => Storage::of_variable(variable, declarator),
            (Declaration::Parameter(parameter), Some(StateSpace::Reg)) => {
                Storage::of_parameter(parameter)
            }
            _ => {
                let span = self.place(context, index);
                let mut error = misuse(Code::WrongStateSpace, span, name, symbol, expected);
                if symbol.kind() != SymbolKind::Variable
                    && symbol.space() == Some(StateSpace::Param)
                {
                    error =
                        error.with_help("a parameter cannot be passed on: go through a register");
                }
                context.report(error);
                return Value::Anything;
            }
        };
        Value::Stored(storage, symbol.span())
    }

    /// Compares the list with its side of `interface`, and tells whether they agree.
    fn agrees(
        &self,
        context: &Context<'_>,
        values: &[Value<'_>],
        interface: Interface<'_>,
    ) -> bool {
        let (formals, noun) = match self.side {
            Side::Result => (interface.returns, "result"),
            Side::Argument => (interface.parameters, "argument"),
        };
        let may_omit_last = self.has_argument_list
            && formals.last().is_some_and(|last| Storage::of_parameter(last).is_unsized());
        if values.len() != formals.len() && !(may_omit_last && values.len() + 1 == formals.len()) {
            let (name, wanted, given) =
                (quoted(interface.name.as_str()), formals.len(), values.len());
            let plural = if wanted == 1 { "" } else { "s" };
            let message = format!("{name} has {wanted} {noun}{plural}, but the call has {given}");
            let error = Diagnostic::error(Code::CallMismatch, self.place(context, wanted), message);
            context.report(error.with_note(interface.span, "declared here"));
            return false;
        }
        let mut agrees = true;
        for (index, (&value, formal)) in values.iter().zip(formals).enumerate() {
            let Some([found, wanted]) = mismatch(value, Storage::of_parameter(formal)) else {
                continue;
            };
            let (name, number) = (quoted(interface.name.as_str()), index + 1);
            let message = format!("{noun} {number} is {found}, but in {name} it is {wanted}");
            let mut error =
                Diagnostic::error(Code::CallMismatch, self.place(context, index), message);
            if let Value::Stored(_, declaration) = value {
                error = error.with_note(declaration, format!("this is {found}"));
            }
            context.report(error.with_note(formal.span, format!("this is {wanted}")));
            agrees = false;
        }
        agrees
    }
}

/// Describes the value and the parameter, if the one does not fit the other.
fn mismatch(value: Value<'_>, formal: Storage<'_>) -> Option<[String; 2]> {
    use TypeKind::{Bits, Float, Signed, Unsigned};
    match value {
        Value::Anything => None,
        Value::Constant(constant) => {
            let is_integer = constant.as_i64().is_some();
            let fits = match formal.type_.kind() {
                _ if formal.is_array() || formal.type_ == ScalarType::F16x2 => false,
                _ if formal.vector.is_some() => true,
                _ if formal.type_.is_format() => false,
                Bits => true,
                Signed | Unsigned => is_integer,
                Float => !is_integer,
                _ => false,
            };
            let found = if is_integer { "an integer" } else { "a floating-point number" };
            (!fits).then(|| [found.into(), formal.spelling()])
        }
        Value::Stored(actual, _) => {
            let kinds_agree = match (kind(actual), kind(formal)) {
                (Some(Bits), _) | (_, Some(Bits)) => true,
                (Some(Signed | Unsigned), Some(Signed | Unsigned)) => true,
                (actual, formal) => actual == formal,
            };
            let sizes_agree = match (actual.dimensions.len(), formal.is_array()) {
                (0, false) => actual.element_bits() == formal.element_bits(),
                (1, true) if actual.vector.is_none() && formal.vector.is_none() => {
                    formal.is_unsized() || actual.bytes() == formal.bytes()
                }
                _ => false,
            };
            if !kinds_agree || !sizes_agree {
                return Some([actual.spelling(), formal.spelling()]);
            }
            let alignments = [actual.aligned_to(), formal.aligned_to()];
            (actual.aligned_to() != formal.aligned_to())
                .then(|| alignments.map(|bytes| format!("aligned to {bytes}")))
        }
    }
}

/// `ptxas` passes vectors and packed pairs as plain bits.
fn kind(storage: Storage<'_>) -> Option<TypeKind> {
    if storage.vector.is_some() || storage.type_ == ScalarType::F16x2 {
        return Some(TypeKind::Bits);
    }
    storage.type_.basic_kind()
}
