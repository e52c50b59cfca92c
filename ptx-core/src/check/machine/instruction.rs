//! Instructions that are valid, and for which `ptxas` still generates no code.

use foldhash::{HashMap, HashSet};

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits::MAX_DIAGNOSTICS;
use crate::base::suggest::quoted;
use crate::check::context::Context;
use crate::instruction::view::control::Call;
use crate::instruction::view::memory::Direction;
use crate::instruction::view::{InstructionView, OperandRef};
use crate::operand::types::{AddressOperand, BasedAddress, GeneralOperand};
use crate::symbols::symbol::{Declaration, Symbol, SymbolId, SymbolKind};
use crate::tree::storage::Storage;
use crate::vocabulary::memory::MemorySpace;
use crate::vocabulary::types::StateSpace;

/// How far past a parameter's last word an access may reach before `ptxas` crashes, in bytes.
const PARAMETER_SLACK: u64 = 8;

/// Checks the instructions of one body, in the order written.
#[derive(Default)]
pub(in crate::check) struct BodyChecker {
    /// The `.param` variables that a call has filled.
    results: HashSet<SymbolId>,
    /// Stores outside a `.param` variable, which matter once a call passes it.
    stray_stores: HashMap<SymbolId, Diagnostic>,
}

impl BodyChecker {
    pub fn note_call(
        &mut self,
        context: &Context<'_>,
        call: &Call<'_>,
        faults: &mut Vec<Diagnostic>,
    ) {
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
        faults: &mut Vec<Diagnostic>,
    ) {
        let mut addresses = view.values().filter_map(OperandRef::as_address);
        let (Some(AddressOperand::Based(address)), None) = (addresses.next(), addresses.next())
        else {
            return;
        };
        match context.symbols.resolve(&address.base) {
            Some(base) if base.space() == Some(StateSpace::Param) => {
                if faults.len() <= MAX_DIAGNOSTICS {
                    faults.extend(self.check_parameter(context, view, address, base));
                }
            }
            Some(base) => check_width(context, view, address, base),
            None => {}
        }
    }

    fn check_parameter(
        &mut self,
        context: &mut Context<'_>,
        view: InstructionView<'_>,
        address: &BasedAddress,
        parameter: Symbol<'_>,
    ) -> Option<Diagnostic> {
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
            return Some(error.with_note(parameter.span(), "declared here"));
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
        let is_far = end.is_none_or(|end| end.div_ceil(4) > size.div_ceil(4) + PARAMETER_SLACK / 4);
        // Compilers do round a last access up, so one that starts inside gets no warning.
        if !is_far && start < Some(size) {
            return None;
        }
        let message =
            format!("offset {} is outside {}, which has {size} bytes", address.offset, name());
        let span = context.find(address.base.as_str());
        let is_fatal = is_far && parameter.kind() != SymbolKind::KernelParameter;
        let severity = if is_fatal { Diagnostic::error } else { Diagnostic::warning };
        let fault = severity(Code::OperandRange, span, message)
            .with_note(parameter.span(), "declared here");
        if !is_fatal {
            context.report(fault);
        } else if is_for_call && access.direction == Direction::Store {
            self.stray_stores.entry(parameter.id()).or_insert(fault);
        } else {
            return Some(fault);
        }
        None
    }
}

/// One global or generic address of 32 bits makes `ptxas` take the whole module for 32-bit code.
fn check_width(
    context: &mut Context<'_>,
    view: InstructionView<'_>,
    address: &BasedAddress,
    base: Symbol<'_>,
) {
    let is_register = matches!(base.space(), Some(StateSpace::Reg | StateSpace::Sreg));
    if !is_register || base.scalar_type().is_none_or(|type_| type_.bits() != 32) {
        return;
    }
    let space = view.with_facts(|facts| {
        let mut slots = facts.form.operands.iter();
        slots.find_map(|slot| facts.access(slot.word)).map(|entry| entry.space)
    });
    let (adjective, help) = match space.flatten() {
        Some(MemorySpace::Global) => ("global", "keep the pointer in a 64-bit register"),
        Some(MemorySpace::Generic) => (
            "generic",
            "keep the pointer in a 64-bit register, or add `.shared` if it points to shared memory",
        ),
        _ => return,
    };
    let name = address.base.as_str();
    let message = format!("a {adjective} address has 64 bits, but {} has 32", quoted(name));
    // `ptxas` overlooks it in asynchronous and in warp-wide accesses.
    let is_overlooked = view.modifiers().any(|word| matches!(word, ".async" | ".aligned"));
    let severity = if is_overlooked { Diagnostic::warning } else { Diagnostic::error };
    let fault = severity(Code::NarrowAddress, context.find(name), message);
    context.report(fault.with_note(base.span(), "declared here").with_help(help));
}
