//! The calling convention, and what cannot be done without it.

use super::program::Program;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Span;
use crate::base::suggest::quoted;
use crate::check::context::Context;
use crate::tree::function::Parameter;
use crate::vocabulary::types::ScalarType;

pub(super) fn check(
    context: &mut Context<'_>,
    program: &Program<'_>,
    compiled: &[usize],
    is_relocatable: bool,
) {
    if let (Some(parameter), Some(conversion)) =
        (program.constant_pointer, program.constant_conversion)
    {
        let message =
            "a module whose kernel takes a `.ptr .const` cannot convert `.const` addresses";
        let error =
            Diagnostic::error(Code::Unsupported, context.find_in(conversion, ".const"), message);
        context.report(error.with_note(parameter, "this parameter points to constants"));
    }
    let mut signatures = program.functions.iter().map(|function| function.signature);
    let several_results = signatures.find(|signature| signature.returns.len() > 1);
    let cause = several_results
        .map(|signature| (signature.name_span, "a function with several results"))
        .or(program.unscoped_variable.map(|span| (span, "a variable outside a function")));
    let Some((place, cause)) = cause else {
        for function in compiled.iter().map(|&index| &program.functions[index]) {
            let signature = function.signature;
            let own = signature.returns.iter().chain(&signature.parameters);
            let own = own.filter(|_| !signature.is_kernel());
            for parameter in own.chain(function.prototype_parameters.iter().copied()) {
                check_parameter(context, parameter);
            }
        }
        return;
    };
    if let Some((span, feature)) = use_of_convention(program, compiled, is_relocatable) {
        let span = if is_relocatable { place } else { span };
        let message = format!("{feature} needs the calling convention, which {cause} turns off");
        let mut error = Diagnostic::error(Code::Unsupported, span, message);
        if span.range() != place.range() {
            error = error.with_note(place, "this turns it off for the whole module");
        }
        context.report(error);
    }
}

fn check_parameter(context: &mut Context<'_>, parameter: &Parameter) {
    use ScalarType::{Pred, S8, S16, U8, U16};
    let is_scalar = parameter.array.is_none() && parameter.vector.is_none();
    if is_scalar && matches!(parameter.type_, Pred | U8 | S8 | U16 | S16) {
        let type_ = parameter.type_.as_str();
        let message = format!("a function cannot take or return a `{type_}`");
        let error =
            Diagnostic::error(Code::Unsupported, context.find_in(parameter.span, type_), message);
        context.report(error.with_help("widen it to 32 bits"));
    }
}

/// The first thing that needs a stack or a fixed way to pass arguments.
pub(super) fn use_of_convention(
    program: &Program<'_>,
    compiled: &[usize],
    is_relocatable: bool,
) -> Option<(Span, String)> {
    if is_relocatable {
        return Some((Span::default(), "relocatable code".into()));
    }
    let mut functions = compiled.iter().map(|&index| &program.functions[index]);
    let call = functions.find_map(|function| match function.first_call {
        Some(call) if !function.is_defined => Some((call, "a call of an external function".into())),
        _ => Some((function.first_indirect_call?, "an indirect call".into())),
    });
    call.or_else(|| {
        let signature = program.functions[first_recursive(program, compiled)?].signature;
        Some((signature.name_span, format!("the recursion of {}", quoted(signature.name.as_str()))))
    })
}

/// A function that reaches itself, found by a depth-first search from `roots`.
fn first_recursive(program: &Program<'_>, roots: &[usize]) -> Option<usize> {
    let count = program.functions.len();
    let (mut is_seen, mut is_open) = (vec![false; count], vec![false; count]);
    let mut path = vec![(None, roots.iter())];
    while let Some((function, callees)) = path.last_mut() {
        match callees.next() {
            Some(&callee) if is_open[callee] => return Some(callee),
            Some(&callee) if is_seen[callee] => {}
            Some(&callee) => {
                (is_seen[callee], is_open[callee]) = (true, true);
                path.push((Some(callee), program.functions[callee].reaches.iter()));
            }
            None => {
                function.iter().for_each(|&done: &usize| is_open[done] = false);
                path.pop();
            }
        }
    }
    None
}
