//! Going through a module while keeping a symbol table up to date.

use std::slice::Iter;

use super::symbol::{Declaration, Symbol, SymbolKind};
use super::table::SymbolTable;
use crate::tree::function::Signature;
use crate::tree::module::{Item, Module};
use crate::tree::statement::{Block, Statement};
use crate::tree::traversal::{Step, Traversal};
use crate::tree::variable::VariableDeclaration;

/// An item or a statement, as [`Module::walk_with_symbols`] hands it out.
#[derive(Debug)]
#[non_exhaustive]
pub enum Node<'a, I> {
    /// Something at the top level. The statements of a function follow it.
    Item(&'a Item<I>),
    /// Something in a body. The statements of a block follow it.
    Statement(&'a Statement<I>),
}

impl<I> Module<I> {
    /// Calls `visit` with every item and statement in the order written, and the names in scope there.
    ///
    /// The table already holds what the node declares. At a function or a block it stands just
    /// inside the opening brace.
    ///
    /// ```
    /// use ptx_core::{Module, Name, Node, ScalarType, Statement, UntypedInstruction};
    ///
    /// let text = ".version 8.0 .target sm_80
    ///     .entry k { .reg .b32 %r<8>; exit; { .reg .f32 %r5; exit; } }";
    /// let module: Module<UntypedInstruction> = text.parse()?;
    /// let name = Name::new("%r5")?;
    /// let mut types = Vec::new();
    /// module.walk_with_symbols(|node, symbols| {
    ///     if let Node::Statement(Statement::Instruction(_)) = node {
    ///         types.extend(symbols.resolve(&name).and_then(|symbol| symbol.scalar_type()));
    ///     }
    /// });
    /// assert_eq!(types, [ScalarType::B32, ScalarType::F32]);
    /// # Ok::<(), ptx_core::PtxParseError>(())
    /// ```
    pub fn walk_with_symbols<'a>(&'a self, mut visit: impl FnMut(Node<'a, I>, &SymbolTable<'a>)) {
        let mut table = SymbolTable::default();
        let mut walk = Walk::new(self);
        while let Some(node) = walk.advance(&mut table) {
            visit(node, &table);
        }
    }
}

/// A position in a module.
pub(crate) struct Walk<'a, I> {
    items: Iter<'a, Item<I>>,
    body: Traversal<&'a Statement<I>>,
}

impl<'a, I> Walk<'a, I> {
    pub fn new(module: &'a Module<I>) -> Self {
        Self::over(&module.items)
    }

    pub fn over(items: &'a [Item<I>]) -> Self {
        Self { items: items.iter(), body: Traversal::finished() }
    }

    /// The statements that remain in the innermost open block, if there is one.
    pub fn rest_of_block(&self) -> Option<&'a [Statement<I>]> {
        self.body.rest_of_block()
    }

    /// Leaves the innermost block, in which no statement remains.
    pub fn leave_block(&mut self, table: &mut SymbolTable<'a>) {
        self.body.next();
        table.close_scope();
    }

    /// Moves on to the next node, and `table` with it.
    #[inline]
    pub fn advance(&mut self, table: &mut SymbolTable<'a>) -> Option<Node<'a, I>> {
        table.declared.clear();
        for step in &mut self.body {
            let (Step::Statement(statement) | Step::Enter(statement)) = step else {
                table.close_scope();
                continue;
            };
            if !matches!(statement, Statement::Instruction(_) | Statement::Loc(_)) {
                table.reach_statement(statement);
            }
            return Some(Node::Statement(statement));
        }
        table.function = None;
        let item = self.items.next()?;
        match item {
            Item::Function(function) => {
                table.declare_function(&function.signature);
                table.function = table.declared.first().map(|declared| declared.symbol);
                table.enter(&function.body);
                self.body = function.body.traverse();
                table.declare_parameters(&function.signature);
            }
            Item::Prototype(prototype) => table.declare_function(&prototype.signature),
            Item::Variable(variable) => table.declare_variables(variable),
            _ => {}
        }
        Some(Node::Item(item))
    }
}

impl<'a> SymbolTable<'a> {
    fn reach_statement<I>(&mut self, statement: &'a Statement<I>) {
        let (kind, declaration) = match statement {
            Statement::Block(block) => return self.enter(block),
            Statement::Variable(variable) => return self.declare_variables(variable),
            Statement::Prototype(prototype) => return self.declare_function(&prototype.signature),
            Statement::Label(label) => (SymbolKind::Label, Declaration::Label(label)),
            Statement::CallPrototype(prototype) => {
                (SymbolKind::CallPrototype, Declaration::CallPrototype(prototype))
            }
            Statement::CallTargets(list) => {
                (SymbolKind::CallTargets, Declaration::CallTargets(list))
            }
            Statement::BranchTargets(list) => {
                (SymbolKind::BranchTargets, Declaration::BranchTargets(list))
            }
            _ => return,
        };
        self.declare(Symbol::new(kind, declaration));
    }

    fn enter<I>(&mut self, block: &'a Block<I>) {
        self.open_scope();
        for statement in &block.statements {
            if let Statement::Label(label) = statement {
                self.announce_label(Symbol::new(SymbolKind::Label, Declaration::Label(label)));
            }
        }
    }

    fn declare_variables(&mut self, variable: &'a VariableDeclaration) {
        for declarator in &variable.declarators {
            let declaration = Declaration::Variable(variable, declarator);
            self.declare(Symbol::new(SymbolKind::Variable, declaration));
        }
    }

    fn declare_function(&mut self, signature: &'a Signature) {
        let kind = match signature.is_kernel() {
            true => SymbolKind::Kernel,
            false => SymbolKind::Function,
        };
        self.declare(Symbol::new(kind, Declaration::Function(signature)));
    }

    fn declare_parameters(&mut self, signature: &'a Signature) {
        let input = match signature.is_kernel() {
            true => SymbolKind::KernelParameter,
            false => SymbolKind::FunctionParameter,
        };
        let lists =
            [(SymbolKind::ReturnParameter, &signature.returns), (input, &signature.parameters)];
        for (kind, parameters) in lists {
            for parameter in parameters.iter().filter(|each| each.name.is_some()) {
                self.declare(Symbol::new(kind, Declaration::Parameter(parameter)));
            }
        }
    }
}
