//! Instructions that are valid, and for which `ptxas` still generates no code.

use foldhash::{HashMap, HashSet};

use super::address_width::{check_conversion, check_taken_address, check_width};
use super::program::Fault;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits::MAX_DIAGNOSTICS;
use crate::base::suggest::quoted;
use crate::check::context::Context;
use crate::instruction::rules::expected::Expected;
use crate::instruction::rules::kinds::Kinds;
use crate::instruction::view::control::Call;
use crate::instruction::view::memory::Direction;
use crate::instruction::view::{InstructionView, OperandRef};
use crate::lex::name::Name;
use crate::operand::types::{AddressOperand, BasedAddress, GeneralOperand};
use crate::symbols::symbol::{Declaration, Symbol, SymbolId, SymbolKind};
use crate::tree::storage::Storage;
use crate::vocabulary::memory::MemorySpace;
use crate::vocabulary::types::{StateSpace, TypeKind};

// An access past the end of a function's parameter overruns a table in `ptxas`. These bounds, in
// bytes, are where that was seen to crash it.
/// The overrun that it survives in a function that it inlines.
const INLINED_SLACK: u64 = 8;
/// The overrun that it survives in any function.
const CALLED_SLACK: u64 = 512;

/// Checks the instructions of one body, in the order written.
#[derive(Default)]
pub(in crate::check) struct BodyChecker {
    /// The `.param` variables that a call has filled.
    results: HashSet<SymbolId>,
    /// Stores outside a `.param` variable, which matter once a call passes it.
    stray_stores: HashMap<SymbolId, Fault>,
}

impl BodyChecker {
    pub fn note_call(&mut self, context: &Context<'_>, call: &Call<'_>, faults: &mut Vec<Fault>) {
        let id = |operand: &GeneralOperand| {
            context.symbols.resolve(operand.as_name()?).map(|symbol| symbol.id())
        };
        self.results.extend(call.results.iter().filter_map(id));
        let passed = call.arguments.iter().filter_map(id);
        faults.extend(passed.filter_map(|id| self.stray_stores.remove(&id)));
    }

    /// Reports what is wrong wherever it stands, and adds to `faults` what is wrong in compiled code.
    pub fn check(
        &mut self,
        context: &mut Context<'_>,
        view: InstructionView<'_>,
        faults: &mut Vec<Fault>,
    ) {
        check_conversion(context, view);
        for name in view.values().filter_map(OperandRef::as_general).filter_map(addressed_name) {
            match context.symbols.resolve(name) {
                Some(symbol) if symbol.space() == Some(StateSpace::Global) => {
                    check_taken_address(context, view, name)
                }
                Some(symbol) if symbol.space().is_none() && faults.len() <= MAX_DIAGNOSTICS => {
                    faults.extend(function_as_value(context, view, name, symbol));
                }
                _ => {}
            }
        }
        let mut addresses = view.values().filter_map(OperandRef::as_address);
        let (Some(AddressOperand::Based(address)), None) = (addresses.next(), addresses.next())
        else {
            return;
        };
        match context.symbols.resolve(&address.base) {
            Some(base) if base.space() == Some(StateSpace::Param) => {
                let has_room = faults.len() <= MAX_DIAGNOSTICS;
                let check = || self.check_parameter(context, view, address, base);
                faults.extend(has_room.then(check).into_iter().flatten());
            }
            Some(base) => {
                check_width(context, view, address, base);
                if base.is_register() && faults.len() <= MAX_DIAGNOSTICS {
                    faults.extend(store_to_kernel_parameter(context, view, &address.base));
                }
            }
            None => {}
        }
    }

    fn check_parameter(
        &mut self,
        context: &mut Context<'_>,
        view: InstructionView<'_>,
        address: &BasedAddress,
        parameter: Symbol<'_>,
    ) -> Option<Fault> {
        let access = *view.memory_accesses().first()?;
        let is_for_call = parameter.kind() == SymbolKind::Variable;
        let name = || quoted(address.base.as_str());
        if is_for_call
            && access.direction == Direction::Load
            && !self.results.contains(&parameter.id())
            && !context.declares_parameters_in_body()
        {
            let message = format!("{} is read, but no call before this returns into it", name());
            let span = context.find(address.base.as_str());
            let error = Diagnostic::error(Code::CallMismatch, span, message);
            return Some(error.with_note(parameter.span(), "declared here").into());
        }

        let size = match parameter.declaration() {
            Declaration::Parameter(parameter) => Storage::of_parameter(parameter).bytes(),
            Declaration::Variable(variable, declarator) => {
                Storage::of_variable(variable, declarator).bytes()
            }
            _ => None,
        }?;
        let start = u64::try_from(address.offset).ok();
        let end = start.map(|start| start.saturating_add(access.size.unwrap_or(1)));
        // Compilers do round a last access up, so one that starts inside gets no warning.
        let overrun = end.map_or(u64::MAX, |end| {
            (end.div_ceil(4).saturating_sub(size.div_ceil(4))).saturating_mul(4)
        });
        let is_argument = is_for_call == (access.direction == Direction::Store);
        let slack = INLINED_SLACK.saturating_add(if is_argument { size } else { 0 });
        if overrun <= INLINED_SLACK && start < Some(size) {
            return None;
        }
        let message =
            format!("offset {} is outside {}, which has {size} bytes", address.offset, name());
        let span = context.find(address.base.as_str());
        let is_fatal = overrun > slack && parameter.kind() != SymbolKind::KernelParameter;
        let severity = if is_fatal { Diagnostic::error } else { Diagnostic::warning };
        let diagnostic = severity(Code::OperandRange, span, message)
            .with_note(parameter.span(), "declared here");
        let fault = Fault { is_only_fatal_inlined: overrun <= CALLED_SLACK, ..diagnostic.into() };
        if !is_fatal {
            context.report(fault.diagnostic);
        } else if is_for_call && is_argument {
            self.stray_stores.entry(parameter.id()).or_insert(fault);
        } else {
            return Some(fault);
        }
        None
    }
}

/// In a kernel, a pointer into `.param` can only lead to its own parameters, which are read-only.
fn store_to_kernel_parameter(
    context: &Context<'_>,
    view: InstructionView<'_>,
    pointer: &Name,
) -> Option<Fault> {
    let is_store = || view.memory_accesses().iter().any(|it| it.direction == Direction::Store);
    let is_in_kernel = context.symbols.function()?.kind() == SymbolKind::Kernel;
    (is_in_kernel && view.state_space() == Some(MemorySpace::Param) && is_store()).then(|| {
        let message = "a kernel cannot store to `.param` through a pointer".to_owned();
        let error =
            Diagnostic::error(Code::WrongStateSpace, context.find(pointer.as_str()), message);
        Fault { first_fatal_gpu: 90, ..error.into() }
    })
}

/// The name whose address an operand is, if it names a variable or function.
fn addressed_name(operand: &GeneralOperand) -> Option<&Name> {
    match operand {
        GeneralOperand::Element(element) => Some(&element.array),
        other => other.as_name(),
    }
}

/// `ptxas` crashes on a function where it would measure a register that may be wider than the type:
/// in a conversion, and in a store of untyped bits to anything but a parameter.
fn function_as_value(
    context: &Context<'_>,
    view: InstructionView<'_>,
    name: &Name,
    symbol: Symbol<'_>,
) -> Option<Fault> {
    let stores_bits = view.data_type().is_some_and(|type_| type_.kind() == TypeKind::Bits)
        && view.state_space() != Some(MemorySpace::Param);
    if !matches!(symbol.kind(), SymbolKind::Function | SymbolKind::Kernel)
        || !(stores_bits || view.types().count() > 1)
    {
        return None;
    }
    let is_measured = view.with_facts(|facts| {
        facts.form.operands.iter().enumerate().any(|(index, slot)| {
            let mut applies = |when: &_| facts.holds(when) == Some(true);
            facts
                .operand(slot.word)
                .and_then(OperandRef::as_general)
                .and_then(GeneralOperand::as_name)
                == Some(name)
                && Expected::new(&facts, index, &mut applies).kinds.has(Kinds::WIDER)
        })
    });
    let message = format!("`{}` cannot take the address of a function directly", view.mnemonic());
    let error = || Diagnostic::error(Code::Unsupported, context.find(name.as_str()), message);
    is_measured?.then(|| error().with_help("move it into a register first").into())
}
