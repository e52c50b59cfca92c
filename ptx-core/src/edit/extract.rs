//! Cutting one kernel out of a module.

use std::fmt;

use foldhash::{HashMap, HashSet};
use ptx_grammar::collect::{CollectVec, PushEach};

use super::error::EditError;
use super::strip::{forget_missing_call_sites, remove_debug_option};
use crate::analysis::index::ModuleIndex;
use crate::analysis::index::entity::{CallKind, EntityId, EntityKind, Place};
use crate::base::suggest::{listed, nearest, quoted};
use crate::instruction::set::InstructionSet;
use crate::tree::debug::DebugSymbol;
use crate::tree::module::{Item, Module};
use crate::tree::statement::Statement;
use crate::tree::text::SectionName;
use crate::tree::traversal::Step;

/// Cuts many kernels out of one module, each in time proportional to the size of its result.
pub struct Extractor<'a, I> {
    module: &'a Module<I>,
    index: ModuleIndex,
    /// The items that every result has, and the `.target`s in bodies.
    directives: Vec<Place>,
    /// The statements that hold for the rest of the module, even if their body is left out.
    lasting: HashMap<Place, &'a Statement<I>>,
    /// The variables whose initial values have the address of a function.
    tables: Vec<EntityId>,
    debug_data: Vec<EntityId>,
    /// The functions and variables that the debug data names.
    described: HashSet<EntityId>,
    sections: HashMap<&'a SectionName, Vec<EntityId>>,
}

impl<I: InstructionSet> Module<I> {
    /// Returns a module with the kernel `name`, and the functions and variables that it reaches.
    ///
    /// Whatever is named is reached: by a call, as an address, in an initialiser, an alias or a
    /// list of call targets. A call through a pointer reaches each function that it
    /// [may call](crate::analysis::CallKind), and the variables from which the host can read the
    /// address of a function.
    ///
    /// `.file`, `.loc` and pragmas stay, and so does the effect of a `.target` in a body that is
    /// left out. DWARF data describes a module as a whole, so if it names
    /// anything that is left out it goes too, and with it the target's `debug` option. Only the
    /// section that a `.loc` refers to then stays.
    ///
    /// This reads the whole module. For many kernels, make one [`extractor`](Self::extractor).
    pub fn extract(&self, name: &str) -> Result<Self, EditError> {
        self.extractor()?.extract(name)
    }

    /// Reads the module once, to [`extract`](Extractor::extract) any number of its kernels.
    pub fn extractor(&self) -> Result<Extractor<'_, I>, EditError> {
        let index = self.index()?;
        let (mut directives, mut lasting) = (Vec::new(), HashMap::default());
        for (node, item) in self.items.iter().zip(0..) {
            let place = |statement| Place { item, statement, declarator: 0 };
            let Item::Function(function) = node else {
                use Item::{File, IntermediateSource, Metadata, Pragma};
                let stays =
                    matches!(node, Pragma(_) | File(_) | IntermediateSource(_) | Metadata(_));
                directives.extend(stays.then(|| place(None)));
                continue;
            };
            let steps = function.body.traverse().filter(|step| !matches!(step, Step::Leave));
            for (step, place) in steps.zip((0..).map(Some).map(place)) {
                use Statement::{Alias, Prototype, Target};
                if let Step::Statement(statement @ (Prototype(_) | Alias(_) | Target(_))) = step {
                    lasting.insert(place, statement);
                    directives.extend(matches!(statement, Target(_)).then_some(place));
                }
            }
        }
        let (mut tables, mut debug_data, mut sections) =
            (vec![], vec![], HashMap::<_, Vec<_>>::default());
        let is_function = |&id: &EntityId| index[id].signature().is_some_and(|it| !it.is_kernel());
        for (id, entity) in index.iter() {
            match (&entity.kind, entity.places.first()) {
                (EntityKind::Variable(_), Some(Place { statement: None, .. })) => {
                    tables.extend(entity.names.iter().any(is_function).then_some(id));
                }
                (EntityKind::DebugData, Some(place)) => {
                    debug_data.push(id);
                    if let Item::Section(section) = &self.items[place.item as usize] {
                        sections.entry(&section.name).or_default().push(id);
                    }
                }
                _ => {}
            }
        }
        let named = debug_data.iter().flat_map(|&id| &index[id].debug_names).copied();
        let described = named.filter(|&id| index[id].name().is_some()).collect();
        Ok(Extractor {
            module: self,
            index,
            directives,
            lasting,
            tables,
            debug_data,
            described,
            sections,
        })
    }
}

impl<I: InstructionSet> Extractor<'_, I> {
    /// Does what [`Module::extract`] does.
    pub fn extract(&self, name: &str) -> Result<Module<I>, EditError> {
        let index = &self.index;
        let kernel =
            index.function(name).filter(|&id| index[id].is_kernel() && index[id].is_defined);
        let Some(kernel) = kernel else {
            let kernels = self.module.kernels().map(|kernel| kernel.name().as_str()).collect_vec();
            let hint = match nearest(name, kernels.iter().copied()) {
                Some(kernel) => format!("did you mean {}?", quoted(kernel)),
                None if kernels.is_empty() => "the module defines none".to_owned(),
                None => format!("the module has {}", listed(&kernels, "and")),
            };
            let message = format!("there is no kernel {}; {hint}", quoted(name));
            return Err(EditError::NoSuchName { message });
        };
        let mut reached = index.reach(&[kernel], |entity| &entity.names);
        if reached.iter().flat_map(|&id| &index[id].calls).any(|it| it.kind == CallKind::Prototype)
        {
            reached = index.reach(&[&[kernel], &self.tables[..]].concat(), |entity| &entity.names);
        }
        let mut kept = HashSet::from_iter(reached.iter().copied());
        let keeps_debug_data = self.described.is_subset(&kept);
        if keeps_debug_data {
            kept.extend(&self.debug_data);
        } else {
            kept.extend(self.debug_data_named_in(&reached));
        }
        let mut module = self.gather(kept);
        if !keeps_debug_data {
            remove_debug_option(&mut module);
        }
        forget_missing_call_sites(&mut module);
        Ok(module)
    }

    /// Returns the sections that the `.loc`s of `functions` name, or that have a label which they name.
    fn debug_data_named_in(&self, functions: &[EntityId]) -> impl Iterator<Item = EntityId> {
        let entities = functions.iter().map(|&id| &self.index[id]);
        let places = entities.clone().flat_map(|it| &it.places).filter(|it| it.statement.is_none());
        let bodies = places.filter_map(|place| match &self.module.items[place.item as usize] {
            Item::Function(function) => Some(function.body.flattened()),
            _ => None,
        });
        let names = HashSet::from_iter(bodies.flatten().filter_map(|statement| match statement {
            Statement::Loc(loc) => match &loc.inlining.as_ref()?.function_name {
                DebugSymbol::Section(name) => Some(name),
                DebugSymbol::Name(_) => None,
            },
            _ => None,
        }));
        let by_name = names.into_iter().filter_map(|name| self.sections.get(name)).flatten();
        let by_label = entities.flat_map(|entity| &entity.debug_names);
        by_name.chain(by_label).copied().filter(|&id| self.index[id].name().is_none())
    }

    /// Returns a module with the nodes that declare `kept`, and the directives that go with them.
    fn gather(&self, kept: HashSet<EntityId>) -> Module<I> {
        let mut places = kept.iter().flat_map(|&id| &self.index[id].places).collect_vec();
        let last = places.iter().copied().max();
        places.push_each(
            self.directives.iter().filter(|&it| it.statement.is_none() || Some(it) < last),
        );
        places.sort_unstable();

        let (mut module, mut last_function) = (Module::new(self.module.header.clone()), None);
        for places in places.chunk_by(|one, next| one.item == next.item) {
            match &self.module.items[places[0].item as usize] {
                Item::Variable(variable) => {
                    let kept =
                        places.iter().map(|it| &variable.declarators[it.declarator as usize]);
                    module.push(variable.with_declarators(kept.cloned().collect_vec()));
                }
                item if places[0].statement.is_none() => {
                    last_function = matches!(item, Item::Function(_))
                        .then_some(module.items.len())
                        .or(last_function);
                    module.items.push(item.clone());
                }
                _ => {
                    for statement in places.iter().filter_map(|place| self.lasting.get(place)) {
                        match (statement, last_function.map(|at| &mut module.items[at])) {
                            (Statement::Prototype(prototype), _) => {
                                module.push((**prototype).clone())
                            }
                            (Statement::Alias(alias), _) => module.push((**alias).clone()),
                            // A `.target` goes to the nearest place before it that can have one.
                            (Statement::Target(target), Some(Item::Function(function))) => {
                                function.push(target.clone())
                            }
                            (Statement::Target(target), _) => {
                                module.header.targets.push(target.clone())
                            }
                            _ => {}
                        }
                    }
                }
            }
        }
        module
    }
}

impl<I> fmt::Debug for Extractor<'_, I> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Extractor").finish_non_exhaustive()
    }
}
