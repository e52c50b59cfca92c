//! Addresses of 32 bits. One global or generic address of that width makes `ptxas` take the whole
//! module for 32-bit code, which it no longer compiles.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::suggest::quoted;
use crate::check::context::Context;
use crate::instruction::view::InstructionView;
use crate::lex::name::Name;
use crate::operand::types::BasedAddress;
use crate::symbols::symbol::Symbol;
use crate::vocabulary::class::{Class, type_bits};
use crate::vocabulary::memory::MemorySpace;
use crate::vocabulary::types::StateSpace;

/// The space that an instruction converts addresses to or from, if it does.
///
/// Such an instruction has a type and must name a state space, yet accesses no memory.
pub(super) fn converted_space(view: InstructionView<'_>) -> Option<MemorySpace> {
    let space = view.modifiers().find(|word| Class::of(word) == Some(Class::Space))?;
    let form = view.node.identify().form?;
    let is_required =
        form.head().iter().any(|slot| slot.accepts(space) && slot.empty_code().is_none());
    let has_brackets = view.values().any(|value| value.as_address().is_some());
    (is_required
        && !has_brackets
        && view.data_type().is_some()
        && view.memory_accesses().is_empty())
    .then(|| MemorySpace::from_spelling(space))?
}

/// The instruction's type, if that has 32 bits.
fn narrow_type(view: InstructionView<'_>) -> Option<&str> {
    let type_ = view.modifiers().find(|word| Class::of(word) == Some(Class::Type))?;
    (type_bits(type_) == Some(32)).then_some(type_)
}

pub(super) fn check_conversion(context: &mut Context<'_>, view: InstructionView<'_>) {
    if let Some(type_) = converted_space(view).and_then(|_| narrow_type(view)) {
        let message = format!("a generic address has 64 bits, but `{type_}` has 32");
        let error = Diagnostic::error(Code::NarrowAddress, context.find(type_), message);
        context.report(error.with_help("convert with 64 bits, and narrow or widen with `cvt`"));
    }
}

/// Checks an instruction that takes the address of the `.global` variable `name`.
pub(super) fn check_taken_address(
    context: &mut Context<'_>,
    view: InstructionView<'_>,
    name: &Name,
) {
    // A texture or a surface is named, but its address is not taken.
    let is_moved = |_: &&str| converted_space(view).is_none() && view.memory_accesses().is_empty();
    if let Some(type_) = narrow_type(view).filter(is_moved) {
        let message =
            format!("the address of {} has 64 bits, but `{type_}` has 32", quoted(name.as_str()));
        let error = Diagnostic::error(Code::NarrowAddress, context.find(name.as_str()), message);
        context.report(error.with_help("keep the pointer in a 64-bit register"));
    }
}

/// Checks an address in brackets that is based on `base`.
pub(super) fn check_width(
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
