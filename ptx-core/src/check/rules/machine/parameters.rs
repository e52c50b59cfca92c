//! Calls and accesses to `.param` variables for which `ptxas` generates no code.

use foldhash::{HashMap, HashSet};

use super::abi;
use super::code::{CodeFaults, Fatal, function_name};
use super::traits::Traits;
use crate::base::diagnostic::{Code, Diagnostic, Severity};
use crate::base::suggest::quoted;
use crate::check::context::Context;
use crate::instruction::view::control::Call;
use crate::instruction::view::memory::Direction;
use crate::operand::types::{BasedAddress, GeneralOperand};
use crate::symbols::symbol::{Declaration, Symbol, SymbolId, SymbolKind};
use crate::tree::storage::Storage;

// An access past the end of a function's parameter overruns a table in `ptxas`. These bounds, in
// bytes, are where that was seen to crash it.
/// The overrun that it survives in a function that it inlines.
const INLINED_SLACK: u64 = 8;
/// The overrun that it survives in any function.
const CALLED_SLACK: u64 = 512;

#[derive(Default)]
pub(super) struct CallParameters {
    /// The `.param` variables of the current function that a call has filled.
    pub results: HashSet<SymbolId>,
    /// Stores outside a `.param` variable, which matter once a call passes it.
    pub stray_stores: HashMap<SymbolId, (Diagnostic, Fatal)>,
    /// How many calls have been checked.
    pub calls: usize,
}

impl<'a> CodeFaults<'a> {
    pub(in crate::check) fn check_call(&mut self, context: &Context<'a>, call: &Call<'_>) {
        self.parameters.calls += 1;
        let resolve = |operand: &GeneralOperand| context.symbols.resolve(operand.as_name()?);
        self.parameters
            .results
            .extend(call.results.iter().filter_map(resolve).map(|symbol| symbol.id()));
        for argument in call.arguments.iter().filter(|_| !context.ignores_errors()) {
            if !self.parameters.stray_stores.is_empty()
                && let Some(symbol) = resolve(argument)
                && let Some((error, fatal)) = self.parameters.stray_stores.remove(&symbol.id())
            {
                self.defer(function_name(context), error, fatal);
            }
        }
        if let Some(symbol) = call.prototype.and_then(resolve)
            && let Declaration::CallPrototype(prototype) = symbol.declaration()
        {
            let all = prototype.returns.iter().chain(&prototype.parameters);
            for parameter in all.take(call.arguments.len() + 1).filter(|it| abi::is_narrow(it)) {
                let error = abi::narrow_parameter_error(context, parameter);
                self.defer(function_name(context), error, Fatal::WithConvention);
            }
        }
    }

    /// Checks an address that names `parameter`.
    pub(super) fn check_parameter(
        &mut self,
        context: &Context<'a>,
        traits: &Traits,
        address: &BasedAddress,
        parameter: Symbol<'_>,
    ) {
        let Some((direction, bytes)) = traits.access else { return };
        let is_for_call = parameter.kind() == SymbolKind::Variable;
        let error = |code, message: String| {
            let error = Diagnostic::error(code, context.find(address.base.as_str()), message);
            error.with_note(parameter.span(), "declared here")
        };
        let name = || quoted(address.base.as_str());
        if is_for_call
            && direction == Direction::Load
            && !self.parameters.results.contains(&parameter.id())
            && !context.declares_parameters_in_body()
            && !context.has_syntax_errors()
        {
            let message = format!("{} is read, but no call before this returns into it", name());
            return self.refuse(context, error(Code::CallMismatch, message), 0);
        }
        let size = match parameter.declaration() {
            Declaration::Parameter(parameter) => Storage::of_parameter(parameter).bytes(),
            Declaration::Variable(variable, it) => Storage::of_variable(variable, it).bytes(),
            _ => None,
        };
        let Some(size) = size else { return };
        let start = u64::try_from(address.offset).ok();
        let end = start.map(|start| start.saturating_add(bytes.unwrap_or(1)));
        // Compilers do round a last access up, so one that starts inside gets no warning.
        let overrun = end.map_or(u64::MAX, |end| {
            (end.div_ceil(4).saturating_sub(size.div_ceil(4))).saturating_mul(4)
        });
        if overrun <= INLINED_SLACK && start < Some(size) {
            return;
        }
        let message =
            format!("offset {} is outside {}, which has {size} bytes", address.offset, name());
        let error = error(Code::OperandRange, message);
        let is_argument = is_for_call == (direction == Direction::Store);
        let slack = INLINED_SLACK.saturating_add(if is_argument { size } else { 0 });
        let fatal = if overrun <= CALLED_SLACK { Fatal::WhenInlined } else { Fatal::Always };
        if overrun <= slack || parameter.kind() == SymbolKind::KernelParameter {
            context.report(Diagnostic { severity: Severity::Warning, ..error });
        } else if is_for_call && is_argument {
            self.parameters.stray_stores.entry(parameter.id()).or_insert((error, fatal));
        } else {
            self.defer(function_name(context), error, fatal);
        }
    }
}
