//! A function with each name bound to its declaration, as tables beside the tree.

pub(crate) mod accesses;
mod builder;
pub(crate) mod ids;
mod module_facts;
pub(crate) mod names;
pub(crate) mod resolver;
pub(crate) mod tables;
pub(crate) mod targets;

use std::fmt;
use std::sync::Arc;

use ids::{LabelId, StatementId};
use tables::{NO_STATEMENT, Reference, StatementKind, StatementRow, Tables};

use crate::instruction::view::queue::QueueUse;
use crate::lex::name::Name;
use crate::tree::function::Function;
use crate::tree::module::{Item, Module};
use crate::tree::statement::{InstructionStatement, Statement};
use crate::tree::traversal::Step;

/// A kernel or function with ids for its statements, labels and registers, and each name bound.
///
/// [`Module::resolve`] makes one. It owns its data, and a clone shares that. The methods that
/// return nodes of the tree take the module that was resolved, or a clone of it. Given an id of
/// another function, a method finds nothing.
///
/// ```
/// use ptx_core::{Module, UntypedInstruction};
///
/// let text = ".version 8.0 .target sm_80
///     .entry k { .reg .b32 %r<4000000000>; use %r7; { .reg .f32 %r7; use %r7; } }";
/// let module: Module<UntypedInstruction> = text.parse()?;
/// let kernel = &module.resolve()?[0];
/// let names = kernel.instructions(&module).flat_map(|(id, _)| kernel.names(id));
/// let types = names.filter_map(|name| name.symbol(&module)?.scalar_type());
/// assert_eq!(types.map(|type_| type_.as_str()).collect::<Vec<_>>(), [".b32", ".f32"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct ResolvedFunction(Arc<Tables>);

impl ResolvedFunction {
    /// Returns the name of the function.
    pub fn name(&self) -> &Name {
        &self.0.name
    }

    /// Returns whether the function is an `.entry`.
    pub fn is_kernel(&self) -> bool {
        self.0.is_kernel
    }

    /// Returns the function's node in `module`.
    pub fn function<'m, I>(&self, module: &'m Module<I>) -> Option<&'m Function<I>> {
        match module.items.get(self.0.item as usize)? {
            Item::Function(function) if function.name() == self.name() => Some(function),
            _ => None,
        }
    }

    /// Returns the ids of all statements in the order written, those of nested blocks included.
    pub fn statement_ids(
        &self,
    ) -> impl DoubleEndedIterator<Item = StatementId> + ExactSizeIterator {
        (0..self.statement_count()).map(|index| self.id_at(index))
    }

    /// Returns all statements with their ids. A nested block comes before its own statements.
    pub fn statements<'m, I>(
        &self,
        module: &'m Module<I>,
    ) -> impl Iterator<Item = (StatementId, &'m Statement<I>)> {
        self.statement_ids().zip(self.function(module).into_iter().flat_map(numbered_statements))
    }

    /// Returns the instructions with their ids, in the order written.
    pub fn instructions<'m, I>(
        &self,
        module: &'m Module<I>,
    ) -> impl Iterator<Item = (StatementId, &'m InstructionStatement<I>)> {
        self.statements(module).filter_map(|(id, statement)| match statement {
            Statement::Instruction(instruction) => Some((id, instruction)),
            _ => None,
        })
    }

    /// Returns the statement of `module` that has the id.
    pub fn statement<'m, I>(
        &self,
        module: &'m Module<I>,
        id: StatementId,
    ) -> Option<&'m Statement<I>> {
        let mut row = self.row(id)?;
        let mut inner_positions = Vec::new();
        while row.parent != NO_STATEMENT {
            inner_positions.push(row.position);
            row = &self.0.statements[row.parent as usize];
        }
        let outermost = self.function(module)?.body.statements.get(row.position as usize)?;
        inner_positions.iter().rev().try_fold(outermost, |outer, &position| match outer {
            Statement::Block(block) => block.statements.get(position as usize),
            _ => None,
        })
    }

    /// Returns the statement of `module` that has the id, if it is an instruction.
    pub fn instruction<'m, I>(
        &self,
        module: &'m Module<I>,
        id: StatementId,
    ) -> Option<&'m InstructionStatement<I>> {
        match self.statement(module, id)? {
            Statement::Instruction(instruction) => Some(instruction),
            _ => None,
        }
    }

    /// Returns the ids of all labels, in the order written.
    pub fn labels(&self) -> impl Iterator<Item = LabelId> {
        let ids = self.statement_ids();
        ids.filter(|id| self.kind_at(id.index) == StatementKind::Label).map(LabelId)
    }

    /// Returns the instructions for which the analyses assume the worst, in the order written.
    ///
    /// They are those that are not [described](crate::InstructionView::is_described), and the
    /// branches to a target that is not declared. With none, no result rests on an assumption.
    pub fn assumed_instructions(&self) -> impl Iterator<Item = StatementId> {
        self.statement_ids().filter(|id| self.0.statements[id.index()].is_assumed)
    }

    /// Returns the index of a statement, unless it is one of another function.
    #[inline]
    pub(crate) fn index_of(&self, id: StatementId) -> Option<u32> {
        (id.item == self.0.item && id.index < self.statement_count()).then_some(id.index)
    }

    #[inline]
    fn row(&self, id: StatementId) -> Option<&StatementRow> {
        self.0.statements.get(self.index_of(id)? as usize)
    }

    #[inline]
    pub(crate) fn statement_count(&self) -> u32 {
        self.0.statements.len() as u32
    }

    #[inline]
    pub(crate) fn id_at(&self, index: u32) -> StatementId {
        StatementId { item: self.0.item, index, span: self.0.statements[index as usize].span }
    }

    #[inline]
    pub(crate) fn kind_at(&self, index: u32) -> StatementKind {
        self.0.statements[index as usize].kind
    }

    /// Returns the value that the predicate of the instruction's guard must have, if it has a guard.
    #[inline]
    pub(crate) fn guard_at(&self, index: u32) -> Option<bool> {
        self.0.statements[index as usize].guard
    }

    pub(crate) fn queue_uses(&self) -> &[(u32, QueueUse)] {
        &self.0.asynchronous
    }

    fn references(&self, id: StatementId) -> &[Reference] {
        self.index_of(id).map_or(&[], |index| self.0.references_at(index))
    }
}

impl Tables {
    #[inline]
    fn references_at(&self, index: u32) -> &[Reference] {
        let start = self.statements[index as usize].first_reference as usize;
        let next = self.statements.get(index as usize + 1);
        &self.references
            [start..next.map_or(self.references.len(), |row| row.first_reference as usize)]
    }
}

/// Returns the statements of a function in the order of their ids.
pub(crate) fn numbered_statements<I>(
    function: &Function<I>,
) -> impl Iterator<Item = &Statement<I>> {
    function.body.traverse().filter_map(|step| match step {
        Step::Statement(statement) | Step::Enter(statement) => Some(statement),
        Step::Leave => None,
    })
}

impl fmt::Debug for ResolvedFunction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("ResolvedFunction")
            .field("name", self.name())
            .finish_non_exhaustive()
    }
}
