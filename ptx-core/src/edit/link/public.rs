//! Resolving the names that several modules share.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use super::report::Report;
use super::symbol::{
    Entity, Key, LinkSymbol, Strength, function_key, is_same_element, symbols_by_name, variable_key,
};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::suggest::quoted;
use crate::instruction::set::InstructionSet;
use crate::instruction::view::operand_ref::OperandRef;
use crate::lex::name::Name;
use crate::operand::types::{AddressOperand, GeneralOperand};
use crate::tree::function::{
    Function, FunctionDirective, FunctionDirectiveKind, Prototype, Signature,
};
use crate::tree::initializer::Initializer;
use crate::tree::module::{Item, Module};
use crate::tree::storage::Storage;
use crate::tree::variable::{Declarator, Linkage, VariableDeclaration};

/// What becomes of a name that several modules have.
pub(super) struct Resolution<I> {
    /// The module whose definition is kept, or whose declaration is if the name stays external.
    origin: usize,
    is_defined: bool,
    linkage: Option<Linkage>,
    /// What declares the name where it is first needed. It is taken then.
    declaration: Option<Item<I>>,
    /// For a variable: the definition, if it cannot move up to be that declaration.
    late_definition: Option<Item<I>>,
}

/// Chooses one definition for each shared name, and reports the declarations that disagree with it.
pub(super) fn resolve<I: InstructionSet>(
    modules: &[Module<I>],
    report: &mut Report,
) -> HashMap<Key, Resolution<I>> {
    let mut resolutions = HashMap::default();
    let mut indexed_arrays = HashMap::default();
    for (key, symbols) in symbols_by_name(modules) {
        // The strongest wins: the largest among tentative or external ones, and else the first.
        let size = |it: &LinkSymbol<'_>| it.bytes().filter(|_| it.strength() < Strength::Weak);
        let best = symbols.iter().min_by_key(|it| Reverse((it.strength(), size(it))));
        let Some(chosen) = best.filter(|_| symbols.len() > 1) else { continue };
        let name = quoted(key.0.as_str());
        for other in symbols.iter().filter(|other| other.module != chosen.module) {
            let mut is_indexed = || {
                let arrays = indexed_arrays.entry(other.module);
                arrays.or_insert_with(|| arrays_indexed_in(&modules[other.module])).contains(&key.0)
            };
            let (code, fault, counterpart) = if other.strength() == Strength::Strong {
                (Code::DuplicateName, "is defined in two modules".into(), "is also defined here")
            } else if let Some(difference) = difference(other, chosen, &symbols, &mut is_indexed) {
                let fault = format!("differs from its declaration in another module: {difference}");
                (Code::ConflictingDeclaration, fault, "is declared otherwise here")
            } else {
                if other.initializer().is_some_and(|value| Some(value) != chosen.initializer()) {
                    let message = format!(
                        "this initial value of {name} is dropped, since another module's definition wins"
                    );
                    report.add(
                        other.module,
                        Diagnostic::warning(Code::Dropped, other.location().1, message),
                    );
                }
                continue;
            };
            let [here, there] = [fault.as_str(), counterpart].map(|text| format!("{name} {text}"));
            report.conflict(code, [(other.location(), here), (chosen.location(), there)]);
        }
        resolutions.insert(key, Resolution::new(chosen, &symbols));
    }
    resolutions
}

/// Says why the code that was written against `ours` cannot use `theirs`, the one kept of `all`.
fn difference(
    ours: &LinkSymbol<'_>,
    theirs: &LinkSymbol<'_>,
    all: &[LinkSymbol<'_>],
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
    let (ours_have, theirs_have) = (&variable.attributes, &their_variable.attributes);
    let mut attributes = ours_have.iter().chain(theirs_have);
    if let Some(odd) = attributes.find(|it| !ours_have.contains(it) || !theirs_have.contains(it)) {
        return Some(format!("only one of them has the attribute `{odd}`"));
    }
    let is_tentative = |it: &LinkSymbol<'_>| it.strength() == Strength::Tentative;
    let fits = match ours.bytes() {
        None => true,
        size if is_tentative(ours) => size <= theirs.bytes(),
        size => {
            size == theirs.bytes() || all.iter().any(|it| is_tentative(it) && it.bytes() == size)
        }
    };
    // Only sizes must agree, as in `nvlink`. But an index counts the elements of the type that is kept.
    let is_readable = match here.is_opaque() || there.is_opaque() {
        true => here.type_ == there.type_,
        false => here.element_bits() == there.element_bits() || !is_indexed(),
    };
    (!fits || !is_readable)
        .then(|| format!("the type is {} here and {} there", here.spelling(), there.spelling()))
}

fn function_difference(ours: &Signature, theirs: &Signature) -> Option<String> {
    let has = |signature: &Signature, kind: &FunctionDirectiveKind| {
        signature.directives.iter().any(|directive| directive.kind == *kind)
    };
    let mut promises = ours.directives.iter().filter(|it| it.is_calling_convention());
    if let Some(broken) = promises.find(|directive| !has(theirs, &directive.kind)) {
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
                signature.directives.retain(FunctionDirective::is_calling_convention);
                (Prototype::new(signature).into(), None)
            }
            Entity::Variable(variable, declarator) => {
                let mut definition = variable.with_declarators(vec![declarator.clone()]);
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
                        let external = definition.with_declarators(vec![bare]);
                        (external.with_linkage(Linkage::Extern).into(), Some(definition.into()))
                    }
                }
            }
        };
        let LinkSymbol { module: origin, is_defined, linkage, .. } = *chosen;
        Self { origin, is_defined, linkage, declaration: Some(declaration), late_definition }
    }
}

fn has_addresses(declarator: &Declarator) -> bool {
    match &declarator.initializer {
        Some(Initializer::List(list)) => {
            list.non_constants().any(|value| value.address().is_some())
        }
        other => other.as_ref().and_then(Initializer::address).is_some(),
    }
}

/// Returns the items of all modules, with each shared name declared first and defined once.
///
/// Each comes with the position of the module that it is from.
pub(super) fn join<I>(
    modules: Vec<Module<I>>,
    mut resolutions: HashMap<Key, Resolution<I>>,
) -> Vec<(usize, Item<I>)> {
    let mut items = Vec::new();
    for (index, module) in modules.into_iter().enumerate() {
        for mut item in module.items {
            let name = match &mut item {
                Item::Function(Function { signature, .. })
                | Item::Prototype(Prototype { signature, .. }) => Some(&signature.name),
                Item::Alias(alias) => Some(&alias.alias),
                Item::Variable(variable) => {
                    join_variables(variable, index, &mut resolutions, &mut items);
                    continue;
                }
                _ => None,
            };
            let Some(resolution) = name.and_then(|it| resolutions.get_mut(&function_key(it)))
            else {
                items.push((index, item));
                continue;
            };
            let is_kept = resolution.is_defined && resolution.origin == index;
            let declaration = resolution.declaration.take();
            let kept = match item {
                Item::Function(mut function) if is_kept => {
                    function.signature.linkage = resolution.linkage;
                    Some(function.into())
                }
                Item::Alias(_) if is_kept => Some(item),
                _ => declaration,
            };
            items.extend(kept.map(|item| (resolution.origin, item)));
        }
    }
    items
}

/// Appends a declaration of the module at `index`, split around its shared names.
fn join_variables<I>(
    variable: &mut VariableDeclaration,
    index: usize,
    resolutions: &mut HashMap<Key, Resolution<I>>,
    items: &mut Vec<(usize, Item<I>)>,
) {
    let mut own = Vec::new();
    let declarators = std::mem::take(&mut variable.declarators);
    let flush = |own: &mut Vec<Declarator>, items: &mut Vec<_>| {
        if !own.is_empty() {
            items.push((index, variable.with_declarators(std::mem::take(own)).into()));
        }
    };
    for declarator in declarators {
        let Some(resolution) = resolutions.get_mut(&variable_key(&declarator)) else {
            own.push(declarator);
            continue;
        };
        flush(&mut own, items);
        let origin = resolution.origin;
        items.extend(resolution.declaration.take().map(|item| (origin, item)));
        if origin == index && variable.linkage != Some(Linkage::Extern) {
            items.extend(resolution.late_definition.take().map(|item| (origin, item)));
        }
    }
    flush(&mut own, items);
}
