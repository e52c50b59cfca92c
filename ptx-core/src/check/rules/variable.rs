//! Declarations of registers and variables.

use super::initializer;
use super::machine::linking::RELOCATABLE_HELP;
use super::storage::check_call_alignment;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::suggest::quoted;
use crate::check::context::Context;
use crate::tree::initializer::Initializer;
use crate::tree::storage::{Storage, length};
use crate::tree::variable::{Attribute, Declarator, Linkage, VariableDeclaration};
use crate::vocabulary::releases::gate;
use crate::vocabulary::target::Version;
use crate::vocabulary::types::{StateSpace, TypeKind};

const LAST_CONSTANT_BANK: u8 = 10;

pub(super) fn check_linkage(context: &Context<'_>, linkage: Option<Linkage>) {
    match linkage {
        Some(Linkage::Weak) => context.require_word(gate!(3, 1), ".weak"),
        Some(Linkage::Common) => context.require_word(gate!(5, 0), ".common"),
        _ => {}
    }
}

/// Enforces the gate of `attribute`, and returns its word.
pub(super) fn check_attribute(context: &Context<'_>, attribute: Attribute) -> &'static str {
    let (word, gate) = match attribute {
        Attribute::Managed => (".managed", gate!(4, 0, sm 30)),
        Attribute::UnifiedFuncStub => (".unified_func_stub", gate!(1, 0)),
        Attribute::Unified(..) => (".unified", gate!(8, 0, sm 90)),
    };
    context.require_word(gate, word);
    if matches!(attribute, Attribute::Unified(..)) && context.options.is_whole_program() {
        let message = "`.unified` is only for relocatable code";
        let error = Diagnostic::error(Code::Unsupported, context.find(word), message);
        context.report(error.with_help(RELOCATABLE_HELP));
    }
    word
}

pub(super) fn check_declaration(context: &Context<'_>, variable: &VariableDeclaration) {
    let space = variable.space;
    // After a syntax error, a body's declaration at the top level most likely lost its `{`.
    let is_for_bodies = matches!(space, StateSpace::Reg | StateSpace::Local | StateSpace::Param);
    if is_for_bodies && context.symbols.depth() == 0 && context.has_syntax_errors() {
        return;
    }
    check_linkage(context, variable.linkage);
    for &attribute in &variable.attributes {
        let word = check_attribute(context, attribute);
        if space != StateSpace::Global {
            let message = format!("`{word}` is only for `.global` variables, not `{space}`");
            context.error(Code::WrongStateSpace, context.find(word), message);
        }
    }
    check_space(context, variable);
    if let Some((word, message)) = misplacement(context, variable) {
        context.error(Code::InvalidDeclaration, context.find(word), message);
    }

    // The rules of storage differ only between arrays and scalars, so check one declarator of the kind that may fail.
    let storages = variable.declarators.iter();
    let mut storages = storages.map(|declarator| Storage::of_variable(variable, declarator));
    let representative = match space {
        StateSpace::Reg | StateSpace::Tex => storages.clone().find(Storage::is_array),
        _ => storages.clone().find(|storage| !storage.is_array()),
    };
    if let Some(storage) = representative.or_else(|| storages.next()) {
        storage.check(context, variable.span);
    }
    for declarator in &variable.declarators {
        check_extent(context, variable, declarator);
        initializer::check(context, variable, declarator);
    }
}

/// Checks the state spaces that only some versions have.
fn check_space(context: &Context<'_>, variable: &VariableDeclaration) {
    let (space, is_top_level) = (variable.space, context.symbols.depth() == 0);
    let place = || context.find(space.as_str());
    match space {
        StateSpace::Reg | StateSpace::Local if is_top_level => {
            let feature = format!("`{space}` outside a function");
            let help = "move the declaration into a body";
            context.refuse_since(Version::new(3, 0), place(), &feature, help);
        }
        StateSpace::Tex => {
            let help = "declare a `.global .texref`";
            context.refuse_since(Version::new(1, 5), place(), "`.tex`", help);
        }
        StateSpace::Param if !is_top_level => {
            if !context.declares_parameters_in_body() {
                context.require(gate!(2, 0), || (place(), "`.param` in a body".into()));
            }
            check_call_alignment(context, variable.alignment, variable.span);
        }
        _ => {}
    }
    if let Some(bank) = variable.bank {
        check_bank(context, variable, bank);
    }
}

fn check_bank(context: &Context<'_>, variable: &VariableDeclaration, bank: u8) {
    let (span, feature) = (context.find(&format!(".const[{bank}]")), "a numbered constant bank");
    if context.refuse_since(Version::new(2, 2), span, feature, "write plain `.const`") || bank == 0
    {
        return;
    }
    context.require_at(gate!(1, 5), span, feature);
    let is_unsized = |declarator| Storage::of_variable(variable, declarator).is_unsized();
    if bank > LAST_CONSTANT_BANK {
        let message = format!("the constant banks end at {LAST_CONSTANT_BANK}");
        context.error(Code::InvalidDeclaration, span, message);
    } else if variable.linkage != Some(Linkage::Extern)
        || !variable.declarators.iter().all(is_unsized)
    {
        let message = "a bank other than 0 holds only `.extern` arrays without a size";
        context.error(Code::InvalidDeclaration, span, message);
    }
}

/// Why the declaration cannot stand where it does, and the word to point at.
fn misplacement(
    context: &Context<'_>,
    variable: &VariableDeclaration,
) -> Option<(&'static str, String)> {
    let (space, type_) = (variable.space, variable.type_);
    let is_top_level = context.symbols.depth() == 0;
    // At the top level, ptxas takes an array of references for plain data.
    let is_single = |each: &Declarator| !Storage::of_variable(variable, each).is_array();
    let is_opaque = type_.kind() == TypeKind::Opaque
        && (!is_top_level || variable.declarators.iter().any(is_single));
    let (word, rule) = match (space, variable.linkage) {
        (StateSpace::Param, _) if is_top_level => (".param", "is not allowed outside a function"),
        (StateSpace::Tex, _) if !is_top_level => (".tex", "is not allowed in a body"),
        _ if is_opaque && (!is_top_level || space != StateSpace::Global) => (
            type_.as_str(),
            "is only for kernel parameters, and `.global` variables outside functions",
        ),
        (_, Some(Linkage::Common)) if is_opaque || space != StateSpace::Global => {
            (".common", "is only for `.global` data")
        }
        _ => return None,
    };
    Some((word, format!("`{word}` {rule}")))
}

fn check_extent(context: &Context<'_>, variable: &VariableDeclaration, declarator: &Declarator) {
    let storage = Storage::of_variable(variable, declarator);
    let is_sized_by_value = match &declarator.initializer {
        Some(Initializer::List(list)) => !list.is_empty(),
        other => other.is_some(),
    };
    let mut inner = storage.dimensions.iter().skip(1);
    let (fault, help) = if inner.any(|&size| length(size).is_none()) {
        ("has an inner dimension with no size", "only the first dimension may be left open")
    } else if storage.is_unsized()
        && !is_sized_by_value
        && variable.linkage != Some(Linkage::Extern)
    {
        ("has no size", "give it a size above 0 or initial values, or make it `.extern`")
    } else {
        return;
    };
    let message = format!("the array {} {fault}", quoted(declarator.name.as_str()));
    context.report(
        Diagnostic::error(Code::InvalidDeclaration, declarator.span, message).with_help(help),
    );
}
