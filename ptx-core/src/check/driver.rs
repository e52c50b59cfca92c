//! Hands each node of a module to its checks.

use super::context::Context;
use super::debug::DebugData;
use super::directives::{self, PragmaPlace};
use super::instruction::InstructionChecker;
use super::redeclaration::Redeclarations;
use super::target_lists::TargetLists;
use super::{grammar, header, signature, variable};
use crate::base::span::Spanned;
use crate::instruction::set::InstructionSet;
use crate::symbols::walk::{Node, Walk};
use crate::tree::module::{Item, Module};
use crate::tree::statement::Statement;

/// What the checks of directives remember from one node to the next.
#[derive(Default)]
pub(super) struct Memory {
    debug: DebugData,
    pub(super) instructions: InstructionChecker,
    redeclarations: Redeclarations,
    lists: TargetLists,
}

pub(super) fn check_module<'a, I: InstructionSet>(
    module: &'a Module<I>,
    context: &mut Context<'a>,
) {
    let may_be_built = context.source.is_none() && !context.ignores_errors();
    if may_be_built {
        grammar::check_spelling(context, &module.header);
    }
    header::check_header(context, &module.header);
    let mut memory = Memory::default();
    let mut walk = Walk::new(module);
    while let Some(node) = walk.advance(&mut context.symbols) {
        if may_be_built {
            grammar::check_node(context, &node);
        }
        memory.check_node(context, &node);
        if context.has_too_many_errors() {
            return;
        }
    }
    memory.finish(context);
}

impl Memory {
    #[inline]
    pub(super) fn check_node<'a, I: InstructionSet>(
        &mut self,
        context: &mut Context<'a>,
        node: &Node<'a, I>,
    ) {
        match *node {
            Node::Statement(Statement::Instruction(statement)) => {
                context.start_instruction(statement.span, statement.guard.as_ref());
                self.instructions.check(context, statement.instruction.view(), None);
            }
            Node::Statement(statement) => check_statement(context, self, statement),
            Node::Item(item) => check_item(context, self, item),
        }
    }

    pub(super) fn finish(self, context: &mut Context<'_>) {
        // What is missing may be in the text that did not parse.
        if context.broken_names.is_none() {
            self.debug.finish(context);
        }
    }
}

fn check_item<'a, I>(context: &mut Context<'a>, memory: &mut Memory, item: &'a Item<I>) {
    context.statement = item.span();
    context.undeclared = Default::default();
    match item {
        Item::Function(function) => {
            context.statement = function.signature.span;
            memory.instructions.start_function();
            signature::check_definition(context, &function.signature);
            memory.redeclarations.check_declared(context);
            return memory.redeclarations.define(context, &function.signature);
        }
        Item::Prototype(prototype) => signature::check_prototype(context, &prototype.signature),
        Item::Variable(declaration) => variable::check_declaration(context, declaration),
        Item::Alias(alias) => memory.redeclarations.check_alias(context, alias),
        Item::Pragma(pragma) => directives::check_pragma(context, pragma, PragmaPlace::Outside),
        Item::File(file) => memory.debug.check_file(context, file),
        Item::Section(section) => memory.debug.check_section(context, section),
        Item::Dwarf(dwarf) => memory.debug.check_dwarf(context, dwarf),
        Item::IntermediateSource(source) => memory.debug.check_source(context, source),
    }
    memory.redeclarations.check_declared(context);
}

fn check_statement<'a, I>(
    context: &mut Context<'a>,
    memory: &mut Memory,
    statement: &'a Statement<I>,
) {
    context.statement = statement.span();
    match statement {
        Statement::Instruction(_) | Statement::Label(_) | Statement::Block(_) => {}
        Statement::Variable(declaration) => variable::check_declaration(context, declaration),
        Statement::Loc(loc) => memory.debug.check_loc(context, loc),
        Statement::LocIntermediate(_) => DebugData::check_loc_intermediate(context),
        Statement::Pragma(pragma) => directives::check_pragma(context, pragma, PragmaPlace::Body),
        Statement::Target(target) => header::check_target(context, target),
        Statement::CallPrototype(prototype) => signature::check_call_prototype(context, prototype),
        Statement::CallTargets(list) => memory.lists.check_call_targets(context, list),
        Statement::BranchTargets(list) => memory.lists.check_branch_targets(context, list),
        Statement::Prototype(prototype) => {
            signature::check_prototype(context, &prototype.signature);
        }
        Statement::Alias(alias) => memory.redeclarations.check_alias(context, alias),
    }
    memory.redeclarations.check_declared(context);
}
