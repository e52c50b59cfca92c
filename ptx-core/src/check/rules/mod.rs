//! The rules, and which of them each kind of node goes to.
//!
//! A rule is a function of a node and the [`Context`]. One that must remember earlier nodes is a
//! method of what it remembers, which is a field of [`Rules`].

mod call;
mod debug;
mod directives;
mod float_advice;
pub(super) mod grammar;
pub(super) mod header;
mod initializer;
mod instruction;
pub(super) mod machine;
mod metadata;
mod redeclaration;
mod signature;
mod storage;
mod target_lists;
mod variable;

use super::context::Context;
use crate::analysis::index::ModuleIndex;
use crate::base::span::Span;
use crate::instruction::matcher::slots::Slots;
use crate::instruction::view::parts::InstructionView;
use crate::tree::module::Item;
use crate::tree::statement::{Guard, Statement};
use crate::tree::variable::VariableDeclaration;
use crate::vocabulary::releases::gate;

/// What the rules remember from one node to the next.
#[derive(Default)]
pub(super) struct Rules<'a> {
    debug: debug::DebugData<'a>,
    pub instructions: instruction::checker::InstructionChecker,
    redeclarations: redeclaration::Redeclarations,
    lists: target_lists::TargetLists<'a>,
    metadata_section: Option<Span>,
    pub code: machine::code::CodeFaults<'a>,
    totals: machine::screen::Totals,
}

impl<'a> Rules<'a> {
    pub fn check_item<I>(&mut self, context: &Context<'a>, item: &'a Item<I>) {
        self.code.start_item();
        match item {
            Item::Function(function) => signature::check_definition(context, &function.signature),
            Item::Prototype(prototype) => signature::check_prototype(context, &prototype.signature),
            Item::Variable(declaration) => self.check_variable(context, declaration),
            Item::Alias(alias) => self.redeclarations.check_alias(context, alias),
            Item::Pragma(pragma) => directives::check_pragma(context, pragma, false),
            Item::File(file) => self.debug.check_file(context, file),
            Item::Section(section) => self.debug.check_section(context, section),
            Item::Dwarf(dwarf) => self.debug.check_dwarf(context, dwarf),
            Item::Metadata(section) => {
                let earlier = self.metadata_section.replace(section.span);
                metadata::check_section(context, section, earlier);
            }
            Item::IntermediateSource(source) => self.debug.check_source(context, source),
        }
        self.redeclarations.check_item(context);
        self.totals.start_item();
    }

    pub fn check_statement<I>(&mut self, context: &Context<'a>, statement: &'a Statement<I>) {
        match statement {
            Statement::Label(_) | Statement::Block(_) => {}
            // The engine moves the context for these, and calls their rules.
            Statement::Instruction(_) | Statement::Target(_) => {}
            Statement::Variable(declaration) => self.check_variable(context, declaration),
            Statement::Loc(loc) => self.debug.check_loc(context, loc),
            Statement::LocIntermediate(_) => context.require_word(gate!(9, 4), ".loc_intermediate"),
            Statement::Pragma(pragma) => {
                directives::check_pragma(context, pragma, true);
                self.code.check_pragma(context, pragma);
            }
            Statement::CallPrototype(it) => signature::check_call_prototype(context, it),
            Statement::CallTargets(list) => self.lists.check_call_targets(context, list),
            Statement::BranchTargets(list) => self.lists.check_branch_targets(context, list),
            Statement::Prototype(it) => signature::check_prototype(context, &it.signature),
            Statement::Alias(alias) => self.redeclarations.check_alias(context, alias),
        }
        self.redeclarations.check_declared(context);
    }

    fn check_variable(&mut self, context: &Context<'a>, declaration: &VariableDeclaration) {
        variable::check_declaration(context, declaration);
        self.lists.note_tables(context, declaration);
        self.totals.add(context, declaration);
    }

    /// Skips instructions in which a scout found nothing to report or store.
    #[inline]
    pub fn pass_instructions(&mut self, context: &Context<'a>) {
        self.debug.reach_instruction(context);
    }

    /// Runs the rules for an instruction's statement, which come before those for the instruction.
    #[inline]
    pub fn check_guard(&mut self, context: &Context<'a>, guard: Option<&Guard>) {
        self.debug.reach_instruction(context);
        guard.into_iter().for_each(|guard| self.instructions.check_guard(context, guard));
    }

    /// Checks an instruction. With a `plan_id`, later ones of the same spelling need not be built.
    pub fn check_instruction(
        &mut self,
        context: &Context<'a>,
        view: InstructionView<'_>,
        plan_id: Option<usize>,
    ) {
        if let Some(call) = self.instructions.check(context, &mut self.code, view, plan_id) {
            call::check_call(context, &self.lists, &call, view);
            self.code.check_call(context, &call);
        }
    }

    /// Returns true if the matched instruction is surely valid, so that its struct need not be built.
    #[inline]
    pub fn accepts_unbuilt(&mut self, context: &Context<'a>, slots: &Slots<'_>) -> bool {
        self.instructions.accepts_unbuilt(context, &mut self.code, slots)
    }

    /// Checks what only the end of the module shows. Few modules need the `index` for that.
    pub fn finish(mut self, context: &Context<'a>, index: &dyn Fn() -> Option<ModuleIndex>) {
        if context.has_syntax_errors() || context.ignores_errors() {
            return;
        }
        self.debug.finish(context, &mut self.code);
        // As in `ptxas`, the rules of code generation need a valid module. With a GPU named they run anyway.
        if context.findings.has_errors() && context.options.arch.is_none() {
            return;
        }
        self.code.check_constant_pointers(context);
        let is_defined = |id| self.redeclarations.is_defined(id);
        if machine::screen::may_not_load(context, &self.code, &self.totals, &is_defined)
            && let Some(index) = index()
        {
            machine::check(context, &index, &self.code);
        }
    }
}
