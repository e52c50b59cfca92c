//! Resolving the names that several modules share.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use super::error::Errors;
use super::symbol::{
    Entity, Key, LinkSymbol, function_key, is_same_element, size_of_variable, symbols_by_name,
    variable_key,
};
use crate::base::diagnostic::Code;
use crate::base::suggest::quoted;
use crate::edit::directives::is_promise_to_callers;
use crate::instruction::set::InstructionSet;
use crate::instruction::view::OperandRef;
use crate::lex::name::Name;
use crate::operand::types::{AddressOperand, GeneralOperand};
use crate::tree::function::{Function, FunctionDirectiveKind, Prototype, Signature};
use crate::tree::initializer::Initializer;
use crate::tree::module::{Item, Module};
use crate::tree::storage::Storage;
use crate::tree::variable::{Declarator, Linkage, VariableDeclaration};

/// What becomes of a name that several modules have.
pub(super) struct Resolution<I> {
    /// The module whose definition is kept. Without one, the name stays external.
    definer: Option<usize>,
    linkage: Option<Linkage>,
    /// What declares the name where it is first needed. It is taken then.
    declaration: Option<Item<I>>,
    /// For a variable: the definition, if it cannot move up to be that declaration.
    late_definition: Option<Item<I>>,
}

/// Chooses one definition for each shared name, and reports the declarations that disagree with it.
pub(super) fn resolve<I: InstructionSet>(
    modules: &[Module<I>],
    errors: &mut Errors,
) -> HashMap<Key, Resolution<I>> {
    let mut resolutions = HashMap::default();
    let mut indexed_arrays = HashMap::default();
    for (key, symbols) in symbols_by_name(modules) {
        let best = symbols.iter().min_by_key(|symbol| Reverse(precedence(symbol)));
        let Some(chosen) = best.filter(|_| symbols.len() > 1) else { continue };
        let name = quoted(key.0.as_str());
        for other in symbols.iter().filter(|other| other.module != chosen.module) {
            let mut is_indexed = || {
                let arrays = indexed_arrays.entry(other.module);
                arrays.or_insert_with(|| arrays_indexed_in(&modules[other.module])).contains(&key.0)
            };
            let (code, fault, counterpart) = if is_duplicate(other, chosen) {
                (Code::DuplicateName, "is defined in two modules".into(), "is also defined here")
            } else if let Some(difference) = difference(other, chosen, &mut is_indexed) {
                let fault = format!("differs from its declaration in another module: {difference}");
                (Code::ConflictingDeclaration, fault, "is declared otherwise here")
            } else {
                continue;
            };
            let [here, there] = [fault.as_str(), counterpart].map(|text| format!("{name} {text}"));
            errors.conflict(code, [(other.location(), here), (chosen.location(), there)]);
        }
        resolutions.insert(key, Resolution::new(chosen, &symbols));
    }
    resolutions
}

/// Orders the symbols of one name: the first of the greatest is kept.
fn precedence(symbol: &LinkSymbol<'_>) -> (u8, Option<u64>, bool) {
    let (size, is_initialised) = match symbol.entity {
        Entity::Variable(variable, declarator) => {
            (size_of_variable(variable, declarator), declarator.initializer.is_some())
        }
        Entity::Function(_) => (None, false),
    };
    match symbol.linkage {
        _ if !symbol.is_defined => (0, size, false),
        Some(Linkage::Weak) => (1, None, false),
        Some(Linkage::Common) => (2, size, is_initialised),
        _ => (3, None, false),
    }
}

fn is_duplicate(other: &LinkSymbol<'_>, chosen: &LinkSymbol<'_>) -> bool {
    match (other.linkage, other.entity, chosen.entity) {
        _ if !other.is_defined => false,
        (Some(Linkage::Weak), ..) => false,
        // A common variable yields to another definition, unless that would lose its initial value.
        (Some(Linkage::Common), Entity::Variable(_, ours), Entity::Variable(_, theirs)) => {
            ours.initializer.is_some() && ours.initializer != theirs.initializer
        }
        (linkage, ..) => linkage != Some(Linkage::Common),
    }
}

/// Says why the code that was written against `ours` cannot use `theirs`.
fn difference(
    ours: &LinkSymbol<'_>,
    theirs: &LinkSymbol<'_>,
    is_indexed: &mut dyn FnMut() -> bool,
) -> Option<String> {
    let noun = |entity| match entity {
        Entity::Function(signature) => format!("a `{}`", signature.kind),
        Entity::Variable(variable, _) => format!("a `{}` variable", variable.space),
    };
    let ((variable, declarator), (their_variable, their_declarator)) =
        match (ours.entity, theirs.entity) {
            (Entity::Function(ours), Entity::Function(theirs)) if ours.kind == theirs.kind => {
                return function_difference(ours, theirs);
            }
            (Entity::Variable(a, one), Entity::Variable(b, other)) if a.space == b.space => {
                ((a, one), (b, other))
            }
            (ours, theirs) => {
                return Some(format!("it is {} here and {} there", noun(ours), noun(theirs)));
            }
        };
    let here = Storage::of_variable(variable, declarator);
    let there = Storage::of_variable(their_variable, their_declarator);
    let (size, their_size) = (
        size_of_variable(variable, declarator),
        size_of_variable(their_variable, their_declarator),
    );
    let agrees = match ours.linkage {
        // Common variables may differ in type, but an index counts the elements of the one kept.
        Some(Linkage::Common) => {
            size <= their_size && (here.element_bits() == there.element_bits() || !is_indexed())
        }
        _ => {
            let is_common = theirs.linkage == Some(Linkage::Common);
            is_same_element(here, there)
                && (size.is_none() || size == their_size || (is_common && size < their_size))
        }
    };
    (!agrees)
        .then(|| format!("the type is {} here and {} there", here.spelling(), there.spelling()))
}

fn function_difference(ours: &Signature, theirs: &Signature) -> Option<String> {
    let has = |signature: &Signature, kind: &FunctionDirectiveKind| {
        signature.directives.iter().any(|directive| directive.kind == *kind)
    };
    let promises = ours.directives.iter().filter(|directive| is_promise_to_callers(directive));
    if let Some(broken) = promises.into_iter().find(|directive| !has(theirs, &directive.kind)) {
        return Some(format!("it has `{broken}` only here"));
    }
    let lists = [
        ("result", &ours.returns, &theirs.returns),
        ("parameter", &ours.parameters, &theirs.parameters),
    ];
    lists.into_iter().find_map(|(noun, ours, theirs)| {
        let (count, their_count) = (ours.len(), theirs.len());
        if count != their_count {
            return Some(format!("the number of {noun}s is {count} here and {their_count} there"));
        }
        ours.iter().zip(theirs).enumerate().find_map(|(index, (here, there))| {
            let both @ [here, there] = [here, there].map(Storage::of_parameter);
            let [here, there] = if here.space != there.space {
                both.map(|each| format!("in `{}`", each.space))
            } else if !is_same_element(here, there) || here.dimensions != there.dimensions {
                both.map(|each| each.spelling())
            } else if here.aligned_to() != there.aligned_to() {
                both.map(|each| format!("aligned to {}", each.aligned_to()))
            } else {
                return None;
            };
            Some(format!("{noun} {} is {here} here and {there} there", index + 1))
        })
    })
}

/// Returns the names that stand before an index, as in `table[2]`.
fn arrays_indexed_in<I: InstructionSet>(module: &Module<I>) -> HashSet<&Name> {
    let operands =
        module.instructions().flat_map(|statement| statement.instruction.view().values());
    let arrays = operands.filter_map(|operand| match operand {
        OperandRef::Address(AddressOperand::Element(element))
        | OperandRef::General(GeneralOperand::Element(element)) => Some(&element.array),
        _ => None,
    });
    arrays.collect()
}

impl<I> Resolution<I> {
    fn new(chosen: &LinkSymbol<'_>, symbols: &[LinkSymbol<'_>]) -> Self {
        let (declaration, late_definition) = match chosen.entity {
            Entity::Function(signature) => {
                let mut signature = Signature { linkage: chosen.linkage, ..signature.clone() };
                signature.directives.retain(is_promise_to_callers);
                (Prototype::new(signature).into(), None)
            }
            Entity::Variable(variable, declarator) => {
                let mut definition = with_declarators(variable, vec![declarator.clone()]);
                let alignments = symbols.iter().filter_map(|symbol| match symbol.entity {
                    Entity::Variable(a, b) => Some(Storage::of_variable(a, b).aligned_to()),
                    Entity::Function(_) => None,
                });
                let own = Storage::of_variable(variable, declarator).aligned_to();
                definition.alignment =
                    alignments.max().filter(|&most| most > own).or(variable.alignment);
                // `ptxas` warns of an `.extern` variable even if its definition follows. So the
                // definition moves up, unless it names something that is declared further down.
                match chosen.module != symbols[0].module && has_addresses(declarator) {
                    false => (definition.into(), None),
                    true => {
                        let bare =
                            Declarator::new(declarator.name.clone(), declarator.extent.clone());
                        let external = with_declarators(&definition, vec![bare]);
                        (external.with_linkage(Linkage::Extern).into(), Some(definition.into()))
                    }
                }
            }
        };
        let definer = chosen.is_defined.then_some(chosen.module);
        Self { definer, linkage: chosen.linkage, declaration: Some(declaration), late_definition }
    }
}

fn has_addresses(declarator: &Declarator) -> bool {
    match &declarator.initializer {
        Some(Initializer::List(list)) => list.values().any(|value| value.address().is_some()),
        other => other.as_ref().and_then(Initializer::address).is_some(),
    }
}

fn with_declarators(
    variable: &VariableDeclaration,
    declarators: Vec<Declarator>,
) -> VariableDeclaration {
    VariableDeclaration { attributes: variable.attributes.clone(), declarators, ..*variable }
}

/// Returns the items of all modules, with each shared name declared first and defined once.
pub(super) fn join<I>(
    modules: Vec<Module<I>>,
    mut resolutions: HashMap<Key, Resolution<I>>,
) -> Vec<Item<I>> {
    let mut items = Vec::new();
    for (index, module) in modules.into_iter().enumerate() {
        for mut item in module.items {
            let name = match &mut item {
                Item::Function(Function { signature, .. })
                | Item::Prototype(Prototype { signature, .. }) => &signature.name,
                Item::Alias(alias) => &alias.alias,
                Item::Variable(variable) => {
                    join_variables(variable, index, &mut resolutions, &mut items);
                    continue;
                }
                _ => {
                    items.push(item);
                    continue;
                }
            };
            let Some(resolution) = resolutions.get_mut(&function_key(name)) else {
                items.push(item);
                continue;
            };
            let (declaration, is_kept) =
                (resolution.declaration.take(), resolution.definer == Some(index));
            match item {
                Item::Function(mut function) if is_kept => {
                    function.signature.linkage = resolution.linkage;
                    items.push(function.into());
                }
                Item::Alias(_) if is_kept => items.push(item),
                _ => items.extend(declaration),
            }
        }
    }
    items
}

/// Appends a declaration of the module at `index`, split around its shared names.
fn join_variables<I>(
    variable: &mut VariableDeclaration,
    index: usize,
    resolutions: &mut HashMap<Key, Resolution<I>>,
    items: &mut Vec<Item<I>>,
) {
    let mut own = Vec::new();
    let declarators = std::mem::take(&mut variable.declarators);
    let flush = |own: &mut Vec<Declarator>, items: &mut Vec<Item<I>>| {
        if !own.is_empty() {
            items.push(with_declarators(variable, std::mem::take(own)).into());
        }
    };
    for declarator in declarators {
        let Some(resolution) = resolutions.get_mut(&variable_key(&declarator)) else {
            own.push(declarator);
            continue;
        };
        flush(&mut own, items);
        items.extend(resolution.declaration.take());
        if resolution.definer == Some(index) && variable.linkage != Some(Linkage::Extern) {
            items.extend(resolution.late_definition.take());
        }
    }
    flush(&mut own, items);
}
