//! Filling the tables of one function. Nothing here is generic over the instruction set.

use std::sync::Arc;

use ptx_grammar::collect::PushEach;

use super::ResolvedFunction;
use super::ids::RegisterId;
use super::module_facts::ModuleFacts;
use super::resolver::ResolveError;
use super::tables::{
    Certainty, NO_STATEMENT, NameRow, Origin, Reference, Site, StatementKind, StatementRow, Tables,
};
use super::targets::Target;
use crate::base::span::Span;
use crate::instruction::view::control::Flow;
use crate::instruction::view::parts::InstructionView;
use crate::instruction::view::queue::QueueAction;
use crate::instruction::view::registers::Role;
use crate::lex::name::Name;
use crate::symbols::by_symbol::BySymbol;
use crate::symbols::symbol::{Symbol, SymbolId, SymbolKind};
use crate::symbols::table::SymbolTable;
use crate::tree::function::Signature;
use crate::tree::statement::Guard;

pub(super) struct Builder {
    tables: Tables,
    /// The row of each symbol that has been met, in `registers` or in `others`.
    known: BySymbol<Reference>,
    /// For the body and each open nested block: its statement, and how many statements it has so far.
    open_blocks: Vec<(u32, u32)>,
}

impl Builder {
    /// Starts a function whose body has `size` statements outside nested blocks.
    pub fn new(
        signature: &Signature,
        item: u32,
        size: usize,
        symbols: &SymbolTable<'_>,
        facts: &ModuleFacts,
    ) -> Self {
        let tables = Tables {
            name: signature.name.clone(),
            item,
            is_kernel: signature.is_kernel(),
            statements: Vec::with_capacity(size),
            references: Vec::with_capacity(3 * size),
            registers: Vec::with_capacity(size),
            others: Vec::new(),
            results: Vec::new(),
            asynchronous: Vec::new(),
        };
        let mut builder =
            Self { tables, known: BySymbol::default(), open_blocks: vec![(NO_STATEMENT, 0)] };
        for symbol in symbols.declared() {
            if symbol.kind() == SymbolKind::ReturnParameter && symbol.is_register() {
                let name = Name::from_lexed(symbol.declared_name().as_bytes());
                let result = builder.reference(&name, Some(symbol), facts);
                builder.tables.results.push(RegisterId(result.target));
            }
        }
        builder
    }

    /// Adds the row of a statement. `depth` is that of the symbol table, which is inside a nested block.
    #[inline]
    pub fn start_statement(&mut self, span: Span, depth: usize, is_block: bool) {
        let index = self.tables.statements.len() as u32;
        self.open_blocks.truncate(depth - usize::from(is_block));
        let Some((parent, count)) = self.open_blocks.last_mut() else { return };
        self.tables.statements.push(StatementRow {
            span,
            parent: *parent,
            position: *count,
            first_reference: self.tables.references.len() as u32,
            kind: StatementKind::Inert,
            guard: None,
            is_assumed: false,
        });
        *count += 1;
        if is_block {
            self.open_blocks.push((index, 0));
        }
    }

    pub fn set_kind(&mut self, kind: StatementKind) {
        self.tables.statements.last_mut().into_iter().for_each(|row| row.kind = kind);
    }

    /// Adds a name that the current statement neither reads nor writes.
    pub fn add_name(&mut self, name: &Name, symbol: Option<Symbol<'_>>, facts: &ModuleFacts) {
        let reference = self.reference(name, symbol, facts);
        self.tables.references.push(reference);
    }

    /// Finds out whether a call through the `.calltargets` list just added can return.
    pub fn note_call_targets(&self, symbols: &SymbolTable<'_>, facts: &mut ModuleFacts) {
        if self.current_references().iter().all(|callee| self.never_returns(callee, facts)) {
            facts.never_return.extend(symbols.declared().map(|list| list.id()));
        }
    }

    pub fn add_instruction(
        &mut self,
        guard: Option<&Guard>,
        view: InstructionView<'_>,
        symbols: &SymbolTable<'_>,
        facts: &mut ModuleFacts,
    ) -> Result<(), ResolveError> {
        let summary = facts.summaries.get(view);
        if let Some(Guard { predicate, .. }) = guard {
            let named = self.reference(predicate, symbols.resolve(predicate), facts);
            self.tables.references.push(Reference { role: Some(Role::Read), ..named });
        }
        let always_runs = guard.is_none();
        let certainty = |is_assumed: bool, replaces_value: bool| match is_assumed {
            true => Certainty::Assumed,
            false if always_runs && replaces_value => Certainty::Replaces,
            false => Certainty::Known,
        };
        summary.for_each_use(view, |used| {
            let named = self.reference(used.name, symbols.resolve(used.name), facts);
            self.tables.references.push(Reference {
                role: Some(used.role),
                certainty: certainty(used.is_assumed, used.replaces_value()),
                origin: if used.held_until.is_some() { Origin::Held } else { Origin::Written },
                ..named
            });
        });
        let kind = self.kind(view, summary.flow, summary.is_described, symbols, facts);

        let implicit = |register: RegisterId, role, replaces_value| Reference {
            role: Some(role),
            certainty: certainty(!summary.is_described, replaces_value),
            origin: Origin::Implicit,
            ..Reference::new(register.0, true)
        };
        if let Some(role) = summary.carry {
            // A call may change the flag, but one that is inlined need not.
            let surely_writes = role != Role::Read && summary.flow != Flow::Call;
            self.tables.references.push(implicit(RegisterId::CARRY, role, surely_writes));
        }
        if summary.flow == Flow::Return || !summary.is_described {
            let Tables { name, results, references, .. } = &mut self.tables;
            facts.add_implied_edges(results.len().saturating_sub(1), name)?;
            references.push_each(results.iter().map(|&result| implicit(result, Role::Read, false)));
        }

        let statement = self.tables.statements.len() as u32 - 1;
        if let Some(used) = summary.queue {
            let holds = || self.current_references().iter().any(|it| it.origin == Origin::Held);
            let matters = if used.action == QueueAction::Join { holds() } else { always_runs };
            if matters {
                self.tables.asynchronous.push((statement, used));
            }
        }
        let row = &mut self.tables.statements[statement as usize];
        (row.kind, row.is_assumed) = (kind, !summary.is_described);
        row.guard = guard.map(|guard| !guard.negated);
        Ok(())
    }

    /// Returns the kind of the current instruction, whose operands have been added.
    #[inline]
    fn kind(
        &self,
        view: InstructionView<'_>,
        flow: Flow,
        is_described: bool,
        symbols: &SymbolTable<'_>,
        facts: &ModuleFacts,
    ) -> StatementKind {
        let operands = || self.current_references().iter();
        match flow {
            Flow::Next if !is_described && operands().any(|name| self.is_place(name)) => {
                StatementKind::Unknown
            }
            Flow::Call
                if !facts.never_return.is_empty() && calls_no_return(view, symbols, facts) =>
            {
                StatementKind::NoReturn
            }
            Flow::Next | Flow::Call => StatementKind::Plain,
            Flow::Branch => StatementKind::Branch,
            Flow::Return => StatementKind::Return,
            Flow::Trap => StatementKind::Trap,
            Flow::Exit => StatementKind::Exit,
            Flow::Unknown => StatementKind::Unknown,
        }
    }

    fn current_references(&self) -> &[Reference] {
        self.tables.references_at(self.tables.statements.len() as u32 - 1)
    }

    /// Returns the identity and kind of a declared name that is not a register.
    fn other_symbol(&self, reference: &Reference) -> Option<(SymbolId, SymbolKind)> {
        if reference.is_register {
            None
        } else {
            self.tables.others[reference.target as usize].symbol
        }
    }

    fn is_place(&self, reference: &Reference) -> bool {
        let kind = self.other_symbol(reference).map(|(_, kind)| kind);
        matches!(kind, Some(SymbolKind::Label | SymbolKind::BranchTargets))
    }

    fn never_returns(&self, callee: &Reference, facts: &ModuleFacts) -> bool {
        self.other_symbol(callee).is_some_and(|(id, _)| facts.never_return.contains(&id))
    }

    /// Returns a reference to the row of a name, which it adds if the name is new.
    #[inline]
    fn reference(
        &mut self,
        name: &Name,
        symbol: Option<Symbol<'_>>,
        facts: &ModuleFacts,
    ) -> Reference {
        let Tables { item, registers, others, .. } = &mut self.tables;
        let mut add_row = || {
            let site = symbol.map_or(Site::NOWHERE, |symbol| facts.site(symbol.id()));
            let row = NameRow {
                name: name.clone(),
                symbol: symbol.map(|symbol| (symbol.id(), symbol.kind())),
                site,
            };
            // Other functions see a `.reg` variable of the module, so it is treated as memory.
            if symbol.is_some_and(|symbol| symbol.is_register()) && site.item == *item {
                registers.push(row);
                return Reference::new(registers.len() as u32, true);
            }
            others.push(row);
            Reference::new(others.len() as u32 - 1, false)
        };
        match symbol {
            Some(symbol) => *self.known.slot(symbol.id()).get_or_insert_with(add_row),
            None => add_row(),
        }
    }

    pub fn finish(self, facts: &mut ModuleFacts) -> Result<ResolvedFunction, ResolveError> {
        let mut tables = self.tables;
        // A label can be named before the walk reaches it.
        for row in &mut tables.others {
            if let Some((id, SymbolKind::Label)) = row.symbol {
                row.site = facts.site(id);
            }
        }
        let labels =
            tables.statements.iter().filter(|row| row.kind == StatementKind::Label).count();
        for index in 0..tables.statements.len() {
            let (mut implied, mut is_assumed) = (0, false);
            tables.for_each_target(index as u32, &mut |target| match target {
                Target::Label(_, case) => implied += usize::from(case.is_some()),
                Target::Anywhere => (implied, is_assumed) = (implied + labels, true),
            });
            tables.statements[index].is_assumed |= is_assumed;
            facts.add_implied_edges(implied, &tables.name)?;
        }
        Ok(ResolvedFunction(Arc::new(tables)))
    }
}

/// Returns whether the callee of a call, or its prototype or list of callees, is `.noreturn`.
fn calls_no_return(
    view: InstructionView<'_>,
    symbols: &SymbolTable<'_>,
    facts: &ModuleFacts,
) -> bool {
    let name = view.call().and_then(|call| call.prototype.unwrap_or(call.callee).as_name());
    let symbol = name.and_then(|name| symbols.resolve(name));
    symbol.is_some_and(|symbol| facts.never_return.contains(&symbol.id()))
}
