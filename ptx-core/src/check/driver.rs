//! Hands each node of a module to its checks.

use super::context::Context;
use super::debug::DebugData;
use super::directives::{self, PragmaPlace};
use super::excuses::Excuse;
use super::instruction::InstructionChecker;
use super::redeclaration::Redeclarations;
use super::target_lists::TargetLists;
use super::{grammar, header, metadata, redeclaration, signature, variable};
use crate::base::span::{Span, Spanned};
use crate::instruction::set::InstructionSet;
use crate::symbols::walk::{Node, Walk};
use crate::tree::module::{Item, Module};
use crate::tree::statement::Statement;

/// The checks of a module, with what they remember from one node to the next.
#[derive(Default)]
pub(super) struct ModuleChecker {
    debug: DebugData,
    pub(super) instructions: InstructionChecker,
    redeclarations: Redeclarations,
    lists: TargetLists,
    metadata_section: Option<Span>,
}

pub(super) fn check_module<'a, I: InstructionSet>(
    module: &'a Module<I>,
    context: &mut Context<'a>,
) {
    if may_be_hand_built(context) {
        grammar::check_spelling(context, &module.header);
    }
    header::check_header(context, &module.header);
    let mut checks = ModuleChecker::default();
    checks.check_items(context, &module.items);
    checks.finish(context);
}

/// Whether the tree may hold what no text can spell, and that is worth reporting.
fn may_be_hand_built(context: &Context<'_>) -> bool {
    context.source.is_none() && !context.ignores_errors()
}

impl ModuleChecker {
    pub(super) fn check_items<'a, I: InstructionSet>(
        &mut self,
        context: &mut Context<'a>,
        items: &'a [Item<I>],
    ) {
        let checks_grammar = may_be_hand_built(context);
        let mut walk = Walk::over(items);
        while !context.has_too_many_errors()
            && let Some(node) = walk.advance(&mut context.symbols)
        {
            if checks_grammar {
                grammar::check_node(context, &node);
            }
            self.check_node(context, &node);
        }
    }

    #[inline]
    pub(super) fn check_node<'a, I: InstructionSet>(
        &mut self,
        context: &mut Context<'a>,
        node: &Node<'a, I>,
    ) {
        match *node {
            Node::Statement(Statement::Instruction(statement)) => {
                let view = statement.instruction.view();
                context.start_instruction(
                    statement.span,
                    view.span().start(),
                    statement.guard.as_ref(),
                );
                self.instructions.check(context, view, None);
            }
            Node::Statement(statement) => check_statement(context, self, statement),
            Node::Item(item) => check_item(context, self, item),
        }
    }

    /// Forgets what was learnt from the function at `offset`, which is to be checked again.
    pub(super) fn forget_from(&mut self, offset: usize) {
        self.debug.forget_from(offset);
        self.redeclarations.forget_from(offset);
        self.lists.forget_function();
    }

    pub(super) fn finish(self, context: &mut Context<'_>) {
        // What is missing may be in the text that did not parse.
        if !context.excuses.holds(&Excuse::AnySyntaxError) {
            self.debug.finish(context);
        }
        context.count_repeats();
    }
}

fn check_item<'a, I>(context: &mut Context<'a>, checks: &mut ModuleChecker, item: &'a Item<I>) {
    context.statement = item.span();
    context.undeclared = Default::default();
    redeclaration::check_reserved_name(context);
    match item {
        Item::Function(function) => {
            context.statement = function.signature.span;
            checks.instructions.start_function();
            checks.lists.start_function();
            signature::check_definition(context, &function.signature);
            checks.redeclarations.check_declared(context);
            return checks.redeclarations.define(context, &function.signature);
        }
        Item::Prototype(prototype) => signature::check_prototype(context, &prototype.signature),
        Item::Variable(declaration) => variable::check_declaration(context, declaration),
        Item::Alias(alias) => checks.redeclarations.check_alias(context, alias),
        Item::Pragma(pragma) => directives::check_pragma(context, pragma, PragmaPlace::Outside),
        Item::File(file) => checks.debug.check_file(context, file),
        Item::Section(section) => checks.debug.check_section(context, section),
        Item::Dwarf(dwarf) => checks.debug.check_dwarf(context, dwarf),
        Item::Metadata(section) => {
            metadata::check_section(
                context,
                section,
                checks.metadata_section.replace(section.span),
            );
        }
        Item::IntermediateSource(source) => checks.debug.check_source(context, source),
    }
    checks.redeclarations.check_declared(context);
}

fn check_statement<'a, I>(
    context: &mut Context<'a>,
    checks: &mut ModuleChecker,
    statement: &'a Statement<I>,
) {
    context.statement = statement.span();
    match statement {
        Statement::Instruction(_) | Statement::Label(_) | Statement::Block(_) => {}
        Statement::Variable(declaration) => variable::check_declaration(context, declaration),
        Statement::Loc(loc) => checks.debug.check_loc(context, loc),
        Statement::LocIntermediate(_) => DebugData::check_loc_intermediate(context),
        Statement::Pragma(pragma) => directives::check_pragma(context, pragma, PragmaPlace::Body),
        Statement::Target(target) => header::check_target(context, target),
        Statement::CallPrototype(prototype) => signature::check_call_prototype(context, prototype),
        Statement::CallTargets(list) => checks.lists.check_call_targets(context, list),
        Statement::BranchTargets(list) => checks.lists.check_branch_targets(context, list),
        Statement::Prototype(prototype) => {
            signature::check_prototype(context, &prototype.signature);
        }
        Statement::Alias(alias) => checks.redeclarations.check_alias(context, alias),
    }
    checks.redeclarations.check_declared(context);
}
