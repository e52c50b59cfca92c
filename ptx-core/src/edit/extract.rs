//! Cutting one kernel out of a module.

use foldhash::{HashMap, HashSet};

use super::header::targets_in;
use super::strip::{forget_missing_call_sites, remove_debug_option};
use crate::base::suggest::{listed, nearest, quoted};
use crate::instruction::set::InstructionSet;
use crate::lex::name::Name;
use crate::symbols::mentions::{Mention, Mentions, TooManyTargets, Usage};
use crate::symbols::symbol::{Declaration, SymbolId, SymbolKind};
use crate::symbols::walk::Node;
use crate::tree::debug::DebugSymbol;
use crate::tree::module::{Item, Module};
use crate::tree::statement::Statement;
use crate::tree::text::SectionName;
use crate::tree::variable::{Declarator, VariableDeclaration};

/// Why a kernel cannot be extracted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ExtractError {
    /// The module defines no kernel of that name.
    #[error("there is no kernel {}; {}", quoted(.name), other_kernels(.name, .kernels))]
    #[non_exhaustive]
    NoSuchKernel {
        /// The name asked for.
        name: String,
        /// The kernels that there are.
        kernels: Vec<Name>,
    },
    /// The module is past [`MAX_LISTED_BYTES`](crate::limits::MAX_LISTED_BYTES).
    #[error("{}", TooManyTargets::message())]
    TooManyTargets,
}

fn other_kernels(name: &str, kernels: &[Name]) -> String {
    match nearest(name, kernels.iter().map(Name::as_str)) {
        Some(kernel) => format!("did you mean {}?", quoted(kernel)),
        None if kernels.is_empty() => "the module defines none".to_owned(),
        None => format!("the module has {}", listed(kernels, "and")),
    }
}

impl<I: InstructionSet> Module<I> {
    /// A module with the kernel `name`, and the functions and variables that it reaches.
    ///
    /// Whatever is named is reached: by a call, as an address, in an initialiser, an alias or a
    /// list of call targets. A function whose address only another kernel takes is not.
    ///
    /// `.file`, `.loc` and pragmas stay, and so does the effect of a `.target` in a body that is
    /// left out. DWARF data describes a module as a whole, so if it names
    /// anything that is left out it goes too, and with it the target's `debug` option. Only the
    /// section that a `.loc` refers to then stays.
    pub fn extract(&self, name: &str) -> Result<Self, ExtractError> {
        let is_wanted = |item: &Item<I>| matches!(item, Item::Function(function) if function.is_kernel() && function.name() == name);
        let Some(kernel) = self.items.iter().position(is_wanted) else {
            let kernels = self.kernels().map(|kernel| kernel.name().clone()).collect();
            return Err(ExtractError::NoSuchKernel { name: name.to_owned(), kernels });
        };
        let (mut graph, contents) = split(self).map_err(|_| ExtractError::TooManyTargets)?;
        let is_kernel = |content: &Content<'_, I>| matches!(content, Content::Item(item) if std::ptr::eq(*item, &self.items[kernel]));
        graph.reach(contents.iter().position(is_kernel));

        let mut module = Self::new(self.header.clone());
        let is_debug_data = |&part: &usize| {
            matches!(contents[part], Content::Item(Item::Section(_) | Item::Dwarf(_)))
        };
        let debug_parts = (0..contents.len()).filter(is_debug_data);
        let keeps_debug_data = graph.providers_for(debug_parts).all(|parts| {
            parts.iter().all(is_debug_data)
                || parts.iter().any(|&part| graph.parts[part].is_reached)
        });
        gather(&mut module, &graph, &contents, keeps_debug_data);
        if !keeps_debug_data {
            remove_debug_option(&mut module);
        }
        forget_missing_call_sites(&mut module);
        Ok(module)
    }
}

/// The smallest unit that is kept or left out as a whole.
enum Content<'a, I> {
    /// Any item but a declaration of variables.
    Item(&'a Item<I>),
    Variable(&'a VariableDeclaration, &'a Declarator),
    /// A prototype or an alias in the body of the part `owner`. It holds for the rest of the module.
    InBody {
        statement: &'a Statement<I>,
        owner: usize,
    },
}

#[derive(Default)]
struct Part {
    uses: Vec<SymbolId>,
    is_reached: bool,
}

#[derive(Default)]
struct Graph {
    parts: Vec<Part>,
    /// The parts that declare, define or alias each symbol.
    providers: HashMap<SymbolId, Vec<usize>>,
}

impl Graph {
    fn add_part(&mut self) -> usize {
        self.parts.push(Part::default());
        self.parts.len() - 1
    }

    fn provide(&mut self, part: usize, symbol: SymbolId) {
        self.providers.entry(symbol.group()).or_default().push(part);
    }

    fn depend(&mut self, part: usize, mention: &Mention<'_, '_>) {
        let Some(id) = mention.symbol.map(|symbol| symbol.id().group()) else {
            return;
        };
        // Only debug data refers to what a later item declares.
        if matches!(mention.usage, Usage::Debug) || self.providers.contains_key(&id) {
            self.parts[part].uses.push(id);
        }
    }

    /// The providers of each symbol that any of `users` uses.
    fn providers_for(&self, users: impl Iterator<Item = usize>) -> impl Iterator<Item = &[usize]> {
        let uses: HashSet<_> = users.flat_map(|part| &self.parts[part].uses).collect();
        uses.into_iter().filter_map(|id| self.providers.get(id).map(Vec::as_slice))
    }

    fn reach(&mut self, start: Option<usize>) {
        let (mut pending, mut seen) = (Vec::from_iter(start), HashSet::default());
        while let Some(part) = pending.pop() {
            if !std::mem::replace(&mut self.parts[part].is_reached, true) {
                let unseen = self.parts[part].uses.iter().filter(|&&id| seen.insert(id));
                pending.extend(unseen.filter_map(|id| self.providers.get(id)).flatten());
            }
        }
    }
}

/// The parts of a module in the order written, and which needs which.
fn split<I: InstructionSet>(
    module: &Module<I>,
) -> Result<(Graph, Vec<Content<'_, I>>), TooManyTargets> {
    let (mut graph, mut contents, mut current) = (Graph::default(), Vec::new(), 0);
    let mut mentions = Mentions::new(module);
    module.walk_with_symbols(|node, symbols| {
        let mut in_body = None;
        match node {
            Node::Item(Item::Variable(_)) => {}
            Node::Item(item) => {
                contents.push(Content::Item(item));
                current = graph.add_part();
            }
            Node::Statement(statement @ (Statement::Prototype(_) | Statement::Alias(_))) => {
                contents.push(Content::InBody { statement, owner: current });
                in_body = Some(graph.add_part());
            }
            Node::Statement(_) => {}
        }
        let mut names_alias =
            matches!(node, Node::Item(Item::Alias(_)) | Node::Statement(Statement::Alias(_)));
        mentions.for_each(&node, symbols, &mut |mention| {
            let is_alias = std::mem::take(&mut names_alias);
            let Some(symbol) = mention.symbol else { return };
            let is_declared = matches!(mention.usage, Usage::Declaration { .. });
            let is_in_module = symbols.depth() == 0;
            if let (true, true, Declaration::Variable(variable, declarator)) =
                (is_declared, is_in_module, symbol.declaration())
            {
                contents.push(Content::Variable(variable, declarator));
                current = graph.add_part();
            }
            if is_alias || (is_declared && (is_in_module || !symbol.is_register())) {
                graph.provide(in_body.unwrap_or(current), symbol.id());
            }
            if !is_declared || matches!(symbol.kind(), SymbolKind::Function | SymbolKind::Kernel) {
                for part in in_body.into_iter().chain([current]) {
                    graph.depend(part, &mention);
                }
            }
        });
    });
    mentions.finish().map(|()| (graph, contents))
}

/// Appends to `module` what is reached, and the directives and debug data that go with it.
fn gather<I: InstructionSet>(
    module: &mut Module<I>,
    graph: &Graph,
    contents: &[Content<'_, I>],
    keeps_debug_data: bool,
) {
    let parts = || contents.iter().zip(&graph.parts);
    let named_sections: HashSet<&SectionName> = parts()
        .filter_map(|(content, part)| match content {
            Content::Item(Item::Function(function)) if part.is_reached => Some(function),
            _ => None,
        })
        .flat_map(|function| function.body.flattened())
        .filter_map(|statement| match statement {
            Statement::Loc(loc) => match &loc.inlining.as_ref()?.function_name {
                DebugSymbol::Section(name) => Some(name),
                DebugSymbol::Name(_) => None,
            },
            _ => None,
        })
        .collect();
    let is_kept = |content: &Content<'_, I>, part: &Part| match content {
        Content::Item(
            Item::Pragma(_) | Item::File(_) | Item::IntermediateSource(_) | Item::Metadata(_),
        ) => true,
        Content::Item(Item::Section(section)) => {
            part.is_reached || keeps_debug_data || named_sections.contains(&section.name)
        }
        Content::Item(Item::Dwarf(_)) => keeps_debug_data,
        Content::InBody { owner, .. } => part.is_reached && !graph.parts[*owner].is_reached,
        Content::Item(_) | Content::Variable(..) => part.is_reached,
    };
    let Module { header, items, .. } = module;
    let (mut last_variable, mut last_function, mut orphans) = (None, None, Vec::new());
    for (content, part) in parts() {
        if !is_kept(content, part) {
            if let Content::Item(Item::Function(function)) = content {
                orphans.extend(targets_in(function).cloned());
            }
            continue;
        }
        // A `.target` holds for the rest of the module, even if its function is left out. It goes
        // to the nearest place before this part that can have one.
        if part.is_reached {
            match last_function.and_then(|index| items.get_mut(index)) {
                Some(Item::Function(function)) => {
                    function.body.statements.extend(orphans.drain(..).map(Statement::Target));
                }
                _ => header.targets.append(&mut orphans),
            }
        }
        if let Content::Item(Item::Function(_)) = content {
            last_function = Some(items.len());
        }
        match *content {
            Content::Item(item) => items.push(item.clone()),
            Content::Variable(variable, declarator) => {
                let earlier = last_variable.replace(variable);
                if earlier.is_none_or(|earlier| !std::ptr::eq(earlier, variable)) {
                    let (attributes, declarators) = (variable.attributes.clone(), Vec::new());
                    items.push(VariableDeclaration { attributes, declarators, ..*variable }.into());
                }
                if let Some(Item::Variable(copy)) = items.last_mut() {
                    copy.declarators.push(declarator.clone());
                }
            }
            Content::InBody { statement, .. } => items.extend(match statement {
                Statement::Prototype(prototype) => Some((**prototype).clone().into()),
                Statement::Alias(alias) => Some((**alias).clone().into()),
                _ => None,
            }),
        }
    }
}
