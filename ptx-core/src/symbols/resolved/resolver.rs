//! The walk that resolves the functions of a module.

use std::fmt;

use super::ResolvedFunction;
use super::builder::Builder;
use super::module_facts::ModuleFacts;
use super::tables::{NO_STATEMENT, StatementKind};
use crate::base::limits::{MAX_IMPLIED_EDGES, MAX_LISTED_BYTES};
use crate::base::span::Spanned;
use crate::base::suggest::quoted;
use crate::instruction::set::InstructionSet;
use crate::lex::name::Name;
use crate::parallel::with_threads;
use crate::symbols::mentions::{Mentions, TooManyTargets, Usage};
use crate::symbols::shared_walk::{ItemVisitor, walk_item};
use crate::symbols::table::SymbolTable;
use crate::symbols::walk::Node;
use crate::tree::module::{Item, Module};
use crate::tree::statement::Statement;

/// Why a module cannot be resolved. Only its size can be the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ResolveError {
    /// The module is past [`MAX_LISTED_BYTES`].
    TooManyTargets,
    /// The module is past [`MAX_IMPLIED_EDGES`].
    #[non_exhaustive]
    TooManyEdges {
        /// The function in which the limit is passed.
        function: Name,
    },
}

impl fmt::Display for ResolveError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooManyTargets => formatter.write_str(&TooManyTargets::message()),
            Self::TooManyEdges { function } => write!(
                formatter,
                "with {}, the module's indirect branches and lists of results imply over {MAX_IMPLIED_EDGES} edges",
                quoted(function.as_str())
            ),
        }
    }
}

impl std::error::Error for ResolveError {}

impl<I: InstructionSet> Module<I> {
    /// Resolves each kernel and function that has a body, in the order written.
    ///
    /// The module need not be valid: a name that is not declared stays unbound.
    pub fn resolve(&self) -> Result<Vec<ResolvedFunction>, ResolveError> {
        let items = self.map_items(Resolver::default);
        let edges: usize = items.iter().map(|item| item.implied_edges).sum();
        let bytes: usize = items.iter().map(|item| item.listed_bytes).sum();
        if edges <= MAX_IMPLIED_EDGES && bytes <= MAX_LISTED_BYTES {
            return items.into_iter().filter_map(|item| item.function).collect();
        }
        // The limits are for the whole module, so only one thread can tell where they are passed.
        let items = with_threads(1, || self.map_items(Resolver::default));
        let error = items.into_iter().find_map(|item| item.function?.err());
        Err(error.unwrap_or(ResolveError::TooManyTargets))
    }

    /// Resolves only the kernel or function that is defined as `name`, if there is one.
    ///
    /// This reads the declarations of the module up to it. For many functions, [`resolve`](Self::resolve) all.
    pub fn resolve_function(&self, name: &str) -> Result<Option<ResolvedFunction>, ResolveError> {
        let is_wanted = |item: &Item<I>| matches!(item, Item::Function(it) if it.name() == name);
        let Some(wanted) = self.items.iter().position(is_wanted) else { return Ok(None) };
        let (mut resolver, mut symbols) = (Resolver::default(), SymbolTable::default());
        for index in 0..=wanted {
            walk_item(&mut resolver, &self.items, index, index == wanted, &mut symbols);
        }
        let function = ItemVisitor::<I>::finish_item(&mut resolver).function.transpose()?;
        resolver.mentions.finish().map_err(|_| ResolveError::TooManyTargets)?;
        Ok(function)
    }
}

/// What one item resolves to, and what it adds towards the limits of the module.
struct ResolvedItem {
    function: Option<Result<ResolvedFunction, ResolveError>>,
    implied_edges: usize,
    listed_bytes: usize,
}

struct Resolver<'a> {
    facts: ModuleFacts,
    mentions: Mentions<'a>,
    /// The function that is being resolved, or why that has stopped.
    open: Option<Result<Builder, ResolveError>>,
    /// The number of the next statement in its function.
    next_statement: u32,
    /// The implied edges and the listed bytes before the current item.
    counted: (usize, usize),
}

impl Default for Resolver<'_> {
    fn default() -> Self {
        let (facts, mentions) = (ModuleFacts::default(), Mentions::without_debug_data());
        Self { facts, mentions, open: None, next_statement: 0, counted: (0, 0) }
    }
}

impl<'a> Resolver<'a> {
    #[inline]
    fn note_declarations<I>(&mut self, node: &Node<'a, I>, item: usize, symbols: &SymbolTable<'a>) {
        let statement = if let Node::Item(_) = node { NO_STATEMENT } else { self.next_statement };
        self.facts.note_declarations(symbols, item as u32, statement);
        self.next_statement = statement.wrapping_add(1);
    }
}

impl<'a, I: InstructionSet> ItemVisitor<'a, I> for Resolver<'a> {
    type Output = ResolvedItem;

    #[inline]
    fn pass(&mut self, node: Node<'a, I>, item: usize, symbols: &SymbolTable<'a>) {
        self.note_declarations(&node, item, symbols);
    }

    #[inline]
    fn visit(&mut self, node: Node<'a, I>, item: usize, symbols: &SymbolTable<'a>) {
        self.note_declarations(&node, item, symbols);
        let Self { facts, mentions, open, .. } = self;
        if let Node::Item(Item::Function(function)) = node {
            let size = function.body.statements.len();
            *open = Some(Ok(Builder::new(&function.signature, item as u32, size, symbols, facts)));
        }
        let (&Node::Statement(statement), Some(Ok(builder))) = (&node, &mut *open) else { return };
        let is_block = matches!(statement, Statement::Block(_));
        builder.start_statement(statement.span(), symbols.depth(), is_block);
        match statement {
            Statement::Instruction(statement) => {
                let (guard, view) = (statement.guard.as_ref(), statement.instruction.view());
                if let Err(error) = builder.add_instruction(guard, view, symbols, facts) {
                    *open = Some(Err(error));
                }
            }
            Statement::Label(label) => {
                builder.set_kind(StatementKind::Label);
                builder.add_name(&label.name, symbols.declared().next(), facts);
            }
            Statement::Loc(_) | Statement::Block(_) => {}
            _ => {
                mentions.for_each(&node, symbols, &mut |mention| {
                    if !matches!(mention.usage, Usage::Declaration) {
                        let name = Name::from_lexed(mention.name.as_bytes());
                        builder.add_name(&name, mention.symbol, facts);
                    }
                });
                if let Statement::CallTargets(_) = statement {
                    builder.note_call_targets(symbols, facts);
                }
            }
        }
    }

    fn finish_item(&mut self) -> ResolvedItem {
        let function = self.open.take().map(|builder| builder?.finish(&mut self.facts));
        let now = (self.facts.implied_edges, self.mentions.listed_bytes());
        let before = std::mem::replace(&mut self.counted, now);
        ResolvedItem { function, implied_edges: now.0 - before.0, listed_bytes: now.1 - before.1 }
    }
}
