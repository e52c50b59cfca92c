//! Renaming the private names that would clash in the linked module.

use foldhash::{HashMap, HashSet};
use ptx_grammar::collect::{CollectVec, PushEach};

use super::debug::labels;
use super::report::Report;
use super::symbol::{Key, LinkSymbol, is_same_element, symbols_by_name};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::suggest::quoted;
use crate::edit::naming::{generated, stem, unused_tags};
use crate::edit::respell::{self, Change};
use crate::instruction::set::InstructionSet;
use crate::lex::name::Name;
use crate::symbols::mentions::{TooManyTargets, Usage};
use crate::symbols::symbol::SymbolKind;
use crate::tree::flow::ListedName;
use crate::tree::module::{Item, Module};
use crate::tree::statement::Statement;

pub(super) fn rename_clashes<I: InstructionSet>(modules: &mut [Module<I>], report: &mut Report) {
    let names = Names::new(modules);
    if modules.iter().enumerate().all(|(index, module)| names.keeps_all(index, module)) {
        return;
    }
    let mut declared = Vec::new();
    for module in &*modules {
        declared.push_each(section_labels(module).map(Name::as_bytes));
        module.walk_with_symbols(|_, symbols| {
            declared.push_each(symbols.declared().map(|symbol| symbol.declared_name().as_bytes()));
        });
    }
    let tags = unused_tags("_link", declared).take(modules.len()).collect_vec();
    for (index, (module, tag)) in modules.iter_mut().zip(tags).enumerate() {
        match names.respelling(index, module, &tag, report) {
            Ok(changes) => respell::apply(changes.into_iter(), &mut module.items),
            Err(TooManyTargets) => {
                let message = TooManyTargets::message();
                report.add(index, Diagnostic::error(Code::Limit, module.header.span, message));
            }
        }
    }
}

fn section_labels<I>(module: &Module<I>) -> impl Iterator<Item = &Name> {
    let sections = module.items.iter().filter_map(|item| match item {
        Item::Section(section) => Some(section),
        _ => None,
    });
    sections.flat_map(labels)
}

/// The names of all modules. Each map leads from a name to the first module that has it.
#[derive(Default)]
struct Names {
    /// The top-level names that each module must give up.
    given_up: HashSet<(usize, Key)>,
    top_level: HashMap<Box<str>, usize>,
    /// The prefixes of the ranges at the top level.
    ranges: HashMap<Box<str>, usize>,
    section_labels: HashMap<Box<str>, usize>,
}

impl Names {
    fn new<I>(modules: &[Module<I>]) -> Self {
        let mut names = Self::default();
        let symbols = symbols_by_name(modules);
        let mut public_ranges = HashSet::default();
        // For each stem, the first and the last module that has it with a number.
        let mut numbered: HashMap<&str, (usize, usize)> = HashMap::default();
        for ((name, is_range), owners) in &symbols {
            let (name, first, last) =
                (name.as_str(), owners[0].module, owners[owners.len() - 1].module);
            let known = if *is_range { &mut names.ranges } else { &mut names.top_level };
            known.insert(name.into(), first);
            if *is_range && owners.iter().any(LinkSymbol::is_public) {
                public_ranges.insert(name);
            } else if !is_range && stem(name) != name {
                let bounds = numbered.entry(stem(name)).or_insert((first, last));
                bounds.1 = bounds.1.max(last);
            }
        }
        for (key @ (name, is_range), owners) in &symbols {
            let name = name.as_str();
            let is_taken = owners.iter().any(LinkSymbol::is_public)
                || (!is_range && stem(name) != name && public_ranges.contains(stem(name)));
            let is_defined = owners.iter().any(|owner| owner.is_defined);
            let usual =
                owners.iter().find(|it| it.dynamic_shared_memory().is_none()).unwrap_or(&owners[0]);
            for (position, owner) in owners.iter().enumerate() {
                let alone = (owner.module, owner.module);
                let covers_foreign_name =
                    *is_range && numbered.get(name).is_some_and(|&it| it != alone);
                let gives_up = match owner.is_public() {
                    true => !is_defined && is_other_view_of_shared_memory(owner, usual),
                    false => is_taken || position > 0 || covers_foreign_name,
                };
                names.given_up.extend(gives_up.then(|| (owner.module, key.clone())));
            }
        }
        for (index, module) in modules.iter().enumerate() {
            for label in section_labels(module) {
                names.section_labels.entry(label.as_str().into()).or_insert(index);
            }
        }
        names
    }

    /// Whether a module before the one at `index` has a name that would hide a label called `name`.
    fn is_label_taken(&self, index: usize, name: &str) -> bool {
        let is_earlier = |names: &HashMap<Box<str>, usize>, name: &str| {
            names.get(name).is_some_and(|&first| first < index)
        };
        // A name at the top level hides a label from the branches before the label.
        is_earlier(&self.top_level, name)
            || is_earlier(&self.ranges, stem(name))
            || is_earlier(&self.section_labels, name)
    }

    /// Whether the declarations alone show that the module at `index` needs no new name.
    fn keeps_all<I>(&self, index: usize, module: &Module<I>) -> bool {
        let is_free = |label: &Name| index == 0 || !self.is_label_taken(index, label.as_str());
        // Ranges may be past their limit, which choosing the names finds out.
        let is_plain = |list: &[ListedName]| list.iter().all(|entry| entry.count.is_none());
        let mut statements = module.functions().flat_map(|function| function.body.flattened());
        self.given_up.is_empty()
            && section_labels(module).all(is_free)
            && statements.all(|statement| match statement {
                Statement::Label(label) => is_free(&label.name),
                Statement::CallTargets(list) => is_plain(&list.targets),
                Statement::BranchTargets(list) => is_plain(&list.targets),
                _ => true,
            })
    }

    /// Chooses the new names of the module at `index`, each of which gets `tag`, and warns of them.
    fn respelling<I: InstructionSet>(
        &self,
        index: usize,
        module: &Module<I>,
        tag: &str,
        report: &mut Report,
    ) -> Result<Vec<Change>, TooManyTargets> {
        let mut renamed = HashSet::default();
        respell::choose(module, |mention, symbols| {
            let symbol = mention.symbol?;
            let name = symbol.declared_name();
            let is_declaration = matches!(mention.usage, Usage::Declaration);
            let is_renamed = match symbol.kind() {
                SymbolKind::Label => self.is_label_taken(index, name),
                SymbolKind::Variable if !is_declaration => renamed.contains(&symbol.id().group()),
                SymbolKind::Variable if symbols.depth() > 0 => false,
                SymbolKind::Variable | SymbolKind::Function => {
                    let key = (generated(name), symbol.count().is_some());
                    let is_given_up = self.given_up.contains(&(index, key));
                    if is_given_up && renamed.insert(symbol.id().group()) {
                        let [old, new] = [name, &format!("{name}{tag}")].map(quoted);
                        let message = format!(
                            "{old} is renamed to {new}, since another module has that name"
                        );
                        report
                            .add(index, Diagnostic::warning(Code::Renamed, symbol.span(), message));
                    }
                    is_given_up
                }
                _ => false,
            };
            is_renamed.then(|| match symbol.number().filter(|_| !is_declaration) {
                Some(number) => generated(&format!("{name}{tag}{number}")),
                None => generated(&format!("{name}{tag}")),
            })
        })
    }
}

/// All dynamic shared memory starts at one address, so its declarations need not agree in type.
/// `ptxas` allows that only under different names. Nor may it turn into an array that has a size.
fn is_other_view_of_shared_memory(symbol: &LinkSymbol<'_>, usual: &LinkSymbol<'_>) -> bool {
    match (symbol.dynamic_shared_memory(), usual.dynamic_shared_memory()) {
        (Some(one), Some(other)) => {
            !is_same_element(one, other) || one.dimensions != other.dimensions
        }
        (one, _) => one.is_some() && usual.is_public(),
    }
}
