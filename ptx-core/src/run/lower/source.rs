//! A module without the type of its instructions, so that the runner is compiled only once.

use std::borrow::Borrow;
use std::marker::PhantomData;

use crate::analysis::index::entity::Place;
use crate::analysis::reflect::error::InfoError;
use crate::analysis::reflect::layout::ParameterLayout;
use crate::analysis::source_map::SourceMap;
use crate::instruction::set::InstructionSet;
use crate::instruction::view::parts::InstructionView;
use crate::symbols::resolved::ResolvedFunction;
use crate::symbols::resolved::names::BoundName;
use crate::symbols::symbol::Symbol;
use crate::tree::module::{Item, Module};
use crate::tree::statement::{Guard, Statement};
use crate::tree::variable::{Declarator, VariableDeclaration};
use crate::vocabulary::target::Architecture;

pub(crate) type Instruction<'a> = (Option<&'a Guard>, InstructionView<'a>);

pub(crate) trait Source: Send + Sync {
    /// Returns each statement of a function that is an instruction, by the statement's index.
    fn instructions(&self, function: &ResolvedFunction) -> Vec<Option<Instruction<'_>>>;

    fn symbol(&self, name: BoundName<'_>) -> Option<Symbol<'_>>;

    /// Returns the declaration of a variable. `function` is the one that holds it, if any does.
    fn variable(
        &self,
        place: Place,
        function: Option<&ResolvedFunction>,
    ) -> Option<(&VariableDeclaration, &Declarator)>;

    fn source_map(&self) -> SourceMap;

    fn parameters(
        &self,
        function: &ResolvedFunction,
        gpu: Architecture,
    ) -> Option<Result<ParameterLayout, InfoError>>;
}

/// A module that is borrowed, owned or shared.
pub(crate) struct Owner<M, I>(pub M, pub PhantomData<I>);

impl<M: Borrow<Module<I>> + Send + Sync, I: InstructionSet> Source for Owner<M, I> {
    fn instructions(&self, function: &ResolvedFunction) -> Vec<Option<Instruction<'_>>> {
        let mut instructions = Vec::new();
        for (_, statement) in function.statements(self.0.borrow()) {
            instructions.push(match statement {
                Statement::Instruction(it) => Some((it.guard.as_ref(), it.instruction.view())),
                _ => None,
            });
        }
        instructions
    }

    fn symbol(&self, name: BoundName<'_>) -> Option<Symbol<'_>> {
        name.symbol(self.0.borrow())
    }

    fn variable(
        &self,
        place: Place,
        function: Option<&ResolvedFunction>,
    ) -> Option<(&VariableDeclaration, &Declarator)> {
        let module = self.0.borrow();
        let declaration = match (module.items.get(place.item as usize)?, place.statement) {
            (Item::Variable(declaration), _) => declaration,
            (_, index) => match function?.statement(module, function?.id_at(index?))? {
                Statement::Variable(declaration) => declaration,
                _ => return None,
            },
        };
        Some((declaration, declaration.declarators.get(place.declarator as usize)?))
    }

    fn source_map(&self) -> SourceMap {
        self.0.borrow().source_map()
    }

    fn parameters(
        &self,
        function: &ResolvedFunction,
        gpu: Architecture,
    ) -> Option<Result<ParameterLayout, InfoError>> {
        let module = self.0.borrow();
        Some(module.parameter_layout(function.function(module)?, gpu))
    }
}
